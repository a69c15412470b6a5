"""The result of a check, and the figures that follow from it."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from plagscope.model.alignment import Kind, Link
from plagscope.model.document import Document, Span, Unreadable, union
from plagscope.model.style import StyleProfile

Origin = Literal["source", "index", "peer", "own-earlier-work", "template"]
Exclusion = Literal[
    "template",
    "bibliography",
    "cited quotation",
    "shared quotation",
    "common wording",
    "same author",
]

EXCLUSIONS: dict[Exclusion, str] = {
    "template": "Wording that the assignment's template supplies.",
    "bibliography": "An entry in the list of references.",
    "cited quotation": "Marked as a quotation, with a citation nearby.",
    "shared quotation": "Wording that students quote from a third work, not from each other.",
    "common wording": "Wording that the class seems to have been given, such as the question.",
    "same author": "Another file by the same author in this batch.",
}

# Less than this would chain a whole class together through single sentences.
GROUP_MIN_CHARACTERS = 200
GROUP_MIN_SHARE = 0.1


@dataclass(frozen=True)
class OtherSource:
    """A further source that holds a match's passage."""

    source: str
    origin: Origin
    source_start: int
    source_end: int
    score: float
    label: str | None = None
    links: tuple[Link, ...] = ()


@dataclass(frozen=True)
class Match:
    source: str
    """For a peer, the name of that submission in this report."""
    start: int
    end: int
    source_start: int
    source_end: int
    text: str
    source_text: str
    kind: Kind
    score: float
    excluded: Exclusion | None = None
    """Why the match does not count, if it does not."""
    origin: Origin = "source"
    label: str | None = None
    """The label that the source has in the index."""
    notes: tuple[str, ...] = ()
    page: int | None = None
    source_page: int | None = None
    also_in: tuple[OtherSource, ...] = ()
    links: tuple[Link, ...] = ()
    """Each sentence or phrase of the passage with its counterpart, in the order of the text."""

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


@dataclass(frozen=True)
class Disguise:
    kind: Literal["look-alike letters", "zero-width characters", "hidden text"]
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class DocumentReport:
    document: Document
    matches: tuple[Match, ...] = ()
    """In the order of the text. No two overlap, and each counts wholly or not at all."""
    disguises: tuple[Disguise, ...] = ()
    style: StyleProfile | None = None
    unchecked: tuple[str, ...] = ()
    """Everything that was not checked in this document, the file's unread parts included."""

    @property
    def name(self) -> str:
        return self.document.name

    @property
    def counted(self) -> tuple[Match, ...]:
        return tuple(match for match in self.matches if match.excluded is None)

    @cached_property
    def similarity(self) -> float:
        """The share of the text's characters in matches that count."""
        return self._share(self.counted)

    @cached_property
    def peer_similarity(self) -> float:
        """The part of `similarity` that only other submissions explain."""
        outside = self._share(match for match in self.counted if match.origin != "peer")
        return self.similarity - outside

    @property
    def warnings(self) -> tuple[str, ...]:
        """All that a reader should know beside the figure, as sentences."""
        disguised = (
            f"Contains {disguise.kind} in {len(disguise.spans)} "
            f"{'place' if len(disguise.spans) == 1 else 'places'}."
            for disguise in self.disguises
        )
        return (*self.unchecked, *disguised, *self.document.warnings)

    def _share(self, matches: Iterable[Match]) -> float:
        covered = sum(span.length for span in union(match.span for match in matches))
        return covered / max(1, len(self.document.text))


@dataclass(frozen=True)
class Group:
    """Submissions joined by text that nothing else explains. It does not say who copied."""

    names: tuple[str, ...]
    share: float
    """The highest `peer_similarity` among them."""


@dataclass(frozen=True)
class SourceInfo:
    """What the submissions were compared with."""

    sources: int = 0
    indexed: int = 0
    peers: bool = False
    unreadable: tuple[Unreadable, ...] = ()
    """Sources and templates that could not be used."""
    unchecked: tuple[str, ...] = ()
    """Parts of sources and templates that could not be read."""
    templates: int = 0


@dataclass(frozen=True)
class Report:
    signature: str
    documents: tuple[DocumentReport, ...]
    unreadable: tuple[Unreadable, ...] = ()
    compared_with: SourceInfo = SourceInfo()

    @property
    def complete(self) -> bool:
        """Whether every input was read and fully checked."""
        return not (
            self.unreadable
            or self.compared_with.unreadable
            or self.compared_with.unchecked
            or any(document.unchecked for document in self.documents)
        )

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        """Groups of submissions that share text, the highest share first."""
        shares = {document.name: document.peer_similarity for document in self.documents}
        groups = (
            Group(tuple(sorted(names)), max(shares[name] for name in names))
            for names in _components(_links(self.documents))
        )
        return tuple(sorted(groups, key=lambda group: (-group.share, group.names)))

    def filtered(
        self, keep: Callable[[Match], bool] | None = None, *, count: Collection[Exclusion] = ()
    ) -> "Report":
        """A copy with only the matches that `keep` accepts, where the exclusions in `count` count.

        Figures and groups follow the new matches; nothing is searched again.
        """
        if unknown := set(count) - set(EXCLUSIONS):
            raise ValueError(f"Unknown exclusions {sorted(unknown)}: choose from {[*EXCLUSIONS]}")

        def refilter(document: DocumentReport) -> DocumentReport:
            matches = (
                replace(match, excluded=None) if match.excluded in count else match
                for match in document.matches
                if keep is None or keep(match)
            )
            return replace(document, matches=tuple(matches))

        return replace(self, documents=tuple(map(refilter, self.documents)))


def _links(documents: Sequence[DocumentReport]) -> Iterator[tuple[str, str]]:
    """Pairs that share enough text which neither side owes to a source or an exclusion."""
    explained = {
        document.name: union(m.span for m in document.matches if m.excluded or m.origin != "peer")
        for document in documents
    }
    for document in documents:
        shared: Counter[str] = Counter()
        for match in document.counted:
            if match.origin != "peer":
                continue
            holders: tuple[Match | OtherSource, ...] = (match, *match.also_in)
            for holder in holders:
                if holder.origin == "peer" and holder.source in explained:
                    theirs = Span(holder.source_start, holder.source_end)
                    open_length = theirs.length - _covered(theirs, explained[holder.source])
                    shared[holder.source] += min(open_length, match.span.length)
        enough = min(GROUP_MIN_CHARACTERS, GROUP_MIN_SHARE * len(document.document.text))
        yield from ((document.name, peer) for peer, size in shared.items() if size >= enough)


def _covered(span: Span, disjoint: Sequence[Span]) -> int:
    first = bisect_right(disjoint, span.start, key=lambda other: other.end)
    last = bisect_right(disjoint, span.end, key=lambda other: other.start)
    return sum(span.overlap(other) for other in disjoint[first:last])


def _components(links: Iterable[tuple[str, str]]) -> Iterator[set[str]]:
    neighbours: dict[str, set[str]] = defaultdict(set)
    for one, other in links:
        neighbours[one].add(other)
        neighbours[other].add(one)
    while neighbours:
        start, frontier = neighbours.popitem()
        members = {start}
        while frontier:
            members.add(name := frontier.pop())
            frontier |= neighbours.pop(name, set()) - members
        yield members
