"""Everything that is done to one submission. This runs in the workers."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache

from plagscope import style
from plagscope.align.analysed import analysed
from plagscope.check.attribution import SHORTEST_COUNTED, attribute
from plagscope.check.common_reading import without_echoes
from plagscope.check.crowds import without_crowds
from plagscope.check.explanations import Explanation, Holder
from plagscope.check.printed_question import without_restated_questions
from plagscope.check.zones import Zones
from plagscope.engine import Engine, Finding, Findings, Shelf, exact_holders, search
from plagscope.engine.findings import merit
from plagscope.model import Document, DocumentReport, Span
from plagscope.model.alignment import SURE_SCORE
from plagscope.model.document import union
from plagscope.model.report import Exclusion, Origin
from plagscope.store import digest_of
from plagscope.text.analysis import AnalysedText
from plagscope.text.bylines import authors_named
from plagscope.text.disguises import disguises, seen_through

NOT_IN_WORDS = (
    "Much of this text is not divided into words, so a reused passage may be missed. "
    "Open the file, and ask for another copy if it reads normally."
)
SAME_FILE = (
    "The indexed file has the same file name and exactly the same text. "
    "If it is this very submission, indexed earlier, disregard the match."
)
SHARED_AUTHOR = "This source shares an author with the submission: {}."
SAME_NAME = "The indexed work bears the same author's name, with another id."

_LONGEST_PHRASE = 200
_LONGEST_PLAUSIBLE_WORD = 50
_MOST_UNDIVIDED = 0.25


@dataclass(frozen=True)
class Submission:
    id: str
    document: Document
    zones: Zones
    given: tuple[Explanation, ...] = ()
    skip: frozenset[str] = frozenset()
    """Ids of entries that are this submission."""
    siblings: frozenset[str] = frozenset()
    """Ids of entries that are this author's files in this batch."""
    unchecked: tuple[str, ...] = ()
    classmates: Findings = field(default=Findings(()), repr=False)

    @property
    def cuts(self) -> list[int]:
        """Where a link should end."""
        return sorted({*self.zones.edges, *(at for _, found in self.given for at in found.span)})


@dataclass(frozen=True)
class Examiner:
    engine: Engine
    shelves: tuple[tuple[Origin, Shelf], ...]
    shortest: int = SHORTEST_COUNTED

    def __call__(self, submission: Submission) -> DocumentReport:
        document = submission.document
        query = replace(document, text=seen_through(document))
        text = analysed(query.text)
        given = [
            found.span
            for holder, found in submission.given
            if holder.excluded != "shared quotation"
        ]
        zones = replace(submission.zones, given=tuple(given))
        unchecked = [*document.unchecked, *submission.unchecked, *submission.classmates.unchecked]
        explanations: list[Explanation] = []
        for origin, shelf in self.shelves:
            found = search(self.engine, text, shelf, skip=submission.skip, cuts=submission.cuts)
            unchecked += found.unchecked
            own = without_restated_questions(_explained(found.findings, origin, submission))
            explanations += without_crowds(
                own, text.words, zones.quoted, shelf, submission.skip, origin == "index"
            )
        explanations += _explained(submission.classmates.findings, "peer", submission)
        explanations += self._behind_classmates(
            [*submission.given, *explanations], submission, text.words
        )
        if _is_undivided(text.words):
            unchecked.append(NOT_IN_WORDS)

        explanations = list(without_echoes(explanations, text.words, cache(self._from_readings)))
        explanations.sort(key=lambda each: (-merit(each.alignment), each.holder.name))
        explanations = [*submission.given, *explanations]
        matches = attribute(document, text.words, explanations, zones, self.shortest, submission.id)
        spans = [match.span for match in matches]
        borrowed = [*spans, *zones.bibliography, *zones.statements, *zones.quoted]
        return DocumentReport(
            document,
            tuple(matches),
            tuple(disguises(document)),
            style.profile(query, ignore=borrowed),
            tuple(dict.fromkeys(unchecked)),
            zones.set_apart,
            submission.id,
        )

    def _from_readings(self, classmate: Document) -> list[Span]:
        return union(
            link.span
            for origin, shelf in self.shelves
            if origin == "source"
            for found in search(self.engine, analysed(classmate.text), shelf).findings
            if not (found.entry.author and found.entry.author == classmate.author)
            for link in found.alignment.links
        )

    def _behind_classmates(
        self, explanations: list[Explanation], submission: Submission, text: AnalysedText
    ) -> list[Explanation]:
        """A phrase that only a classmate showed may be a reading's, and too short to search for."""
        runs = {
            text.words_in(link.span)
            for holder, found in explanations
            if holder.origin == "peer"
            and holder.excluded in (None, "shared quotation")
            and found.kind in ("verbatim", "edited")
            and found.span.length <= _LONGEST_PHRASE
            for link in found.links
        }
        return [
            explanation
            for origin, shelf in (self.shelves if runs else ())
            for found in [exact_holders(text, sorted(runs), shelf, submission.skip)]
            for explanation in _explained(found, origin, submission)
        ]


def _explained(
    findings: Iterable[Finding], origin: Origin, submission: Submission
) -> list[Explanation]:
    return [Explanation(_holder(each, origin, submission), each.alignment) for each in findings]


def _holder(found: Finding, origin: Origin, submission: Submission) -> Holder:
    entry, document = found.entry, submission.document
    notes = []
    is_sibling = entry.id in submission.siblings
    same_name = origin == "index" and _file(entry.name) == _file(document.name)
    if same_name and entry.digest == digest_of(document.text):
        notes.append(SAME_FILE)
    if origin != "peer" and not is_sibling and entry.author and document.author:
        if entry.author == document.author:
            origin = "own-earlier-work"
        # Moodle numbers a student anew for each assignment.
        elif entry.author.partition(" (")[0] == document.author.partition(" (")[0]:
            notes.append(SAME_NAME)
    if origin in ("source", "index") and (shared := _shared_authors(document, found.source)):
        notes.append(SHARED_AUTHOR.format(", ".join(shared)))
    excluded: Exclusion | None = "same author" if is_sibling else None
    if found.alignment.score < SURE_SCORE:
        excluded = "uncertain"
    return Holder(entry.name, origin, found.source, entry.label, excluded, tuple(notes))


def _shared_authors(document: Document, source: Document) -> list[str]:
    theirs = authors_named(source.text)
    ours = authors_named(document.text) if theirs else []
    return [f"{initial}. {surname}" for initial, surname in ours if (initial, surname) in theirs]


def _file(name: str) -> str:
    return name.rpartition("/")[2]


def _is_undivided(text: AnalysedText) -> bool:
    lengths = text.ends - text.starts
    undivided = lengths[lengths > _LONGEST_PLAUSIBLE_WORD].sum()
    return bool(undivided > _MOST_UNDIVIDED * lengths.sum())
