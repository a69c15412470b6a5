"""Everything that is done to one submission. This runs in the workers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from plagscope import style
from plagscope.align import align
from plagscope.check.attribution import attribute
from plagscope.check.candidates import Candidate, Cutter
from plagscope.check.regions import regions_of
from plagscope.check.shelves import shelved_name
from plagscope.model import Document, DocumentReport, Span
from plagscope.model.report import Origin
from plagscope.retrieve import Finding, Searcher
from plagscope.retrieve.findings import merit
from plagscope.retrieve.pair import analysed
from plagscope.store import digest_of
from plagscope.text.analysis import AnalysedText
from plagscope.text.disguises import disguises, seen_through

NOT_IN_WORDS = (
    "Much of this text is not divided into words, so a reused passage may be missed. "
    "Open the file, and ask for another copy if it reads normally."
)
SAME_FILE = (
    "The indexed file has the same file name and exactly the same text. "
    "If it is this very submission, indexed earlier, disregard the match."
)
SAME_NAME = "The indexed work bears the same author's name, with another id."

_LONGEST_PLAUSIBLE_WORD = 50
_MOST_UNDIVIDED = 0.25


@dataclass(frozen=True)
class Submission:
    document: Document
    skip: frozenset[str] = frozenset()
    """Ids of entries that are this submission."""
    siblings: frozenset[str] = frozenset()
    """Ids of entries that are this author's files in this batch."""
    common: tuple[Span, ...] = ()
    unchecked: tuple[str, ...] = ()


@dataclass(frozen=True)
class Examiner:
    searcher: Searcher | None
    origins: tuple[Origin, ...]
    """What each of the searcher's indexes holds."""
    templates: tuple[Document, ...] = ()
    skip: frozenset[str] = frozenset()
    """Ids of entries that no submission is matched to."""

    def __call__(self, submission: Submission) -> DocumentReport:
        document = submission.document
        query = replace(document, text=seen_through(document))
        findings: Sequence[Finding] = ()
        unchecked = [*document.unchecked, *submission.unchecked]
        if self.searcher is not None:
            found = self.searcher.search(query, self.skip | submission.skip)
            findings = found.findings
            unchecked += found.unchecked

        text = analysed(query.text)[0]
        if _is_undivided(text):
            unchecked.append(NOT_IN_WORDS)
        given = list(self._from_templates(text))
        regions = regions_of(document, submission.common, (part.alignment.span for part in given))
        candidates = [*given, *self._best_first(findings, submission)]
        matches = attribute(document, text, candidates, regions)
        spans = [match.span for match in matches]
        borrowed = [*spans, *regions.bibliography, *regions.cited, *regions.uncited]
        return DocumentReport(
            document,
            tuple(matches),
            tuple(disguises(document)),
            style.profile(query, ignore=borrowed),
            tuple(dict.fromkeys(unchecked)),
        )

    def _from_templates(self, text: AnalysedText) -> Iterator[Candidate]:
        for template in self.templates:
            for found in align(text, analysed(template.text)[0]):
                start, end = found.source_span
                whole = Candidate(
                    template.name,
                    "template",
                    found,
                    template.text[start:end],
                    excluded="template",
                    source_page=template.page_at(start),
                    source_page_starts=template.page_starts,
                )
                # An alignment may bridge the answer between two questions.
                yield from Cutter(text, whole).literal_parts()

    def _best_first(self, findings: Sequence[Finding], submission: Submission) -> list[Candidate]:
        digest = digest_of(submission.document.text)
        ranked = sorted(findings, key=lambda found: (-merit(found.alignment), found.entry.name))
        return [self._candidate(found, submission, digest) for found in ranked]

    def _candidate(self, found: Finding, submission: Submission, digest: str) -> Candidate:
        entry, document = found.entry, submission.document
        origin = self.origins[found.index]
        name = entry.name if origin == "index" else shelved_name(entry)
        notes = []
        is_sibling = entry.id in submission.siblings
        if origin == "index" and entry.digest == digest and _file(name) == _file(document.name):
            notes.append(SAME_FILE)
        if origin != "peer" and not is_sibling and entry.author and document.author:
            if entry.author == document.author:
                origin = "own-earlier-work"
            # Moodle numbers a student anew for each assignment.
            elif entry.author.partition(" (")[0] == document.author.partition(" (")[0]:
                notes.append(SAME_NAME)
        return Candidate(
            name,
            origin,
            found.alignment,
            found.source_text,
            label=entry.label,
            author=entry.author,
            excluded="same author" if is_sibling else None,
            notes=tuple(notes),
            source_page=found.source_page,
            source_page_starts=found.source_page_starts,
        )


def _file(name: str) -> str:
    return name.rpartition("/")[2]


def _is_undivided(text: AnalysedText) -> bool:
    lengths = text.ends - text.starts
    undivided = lengths[lengths > _LONGEST_PLAUSIBLE_WORD].sum()
    return bool(undivided > _MOST_UNDIVIDED * lengths.sum())
