"""What credit the writer gives for each link, and so whether it counts."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.align.copies import SHORTEST_COPY
from plagscope.align.runs import copied_words, shared_runs
from plagscope.check.explanations import Explanation, Holder, equal_runs, piece_of
from plagscope.check.named_work import names_another_work
from plagscope.check.zones import Zones, zones_of
from plagscope.model import Link, Span
from plagscope.model.report import Credit, Exclusion
from plagscope.text.analysis import AnalysedText, analyse
from plagscope.text.credit import Citation
from plagscope.text.phrases import Run
from plagscope.text.signal_phrases import has_signal_phrase, signal_phrase

UNCITED = "In quotation marks, but with no citation nearby."
UNCITED_BLOCK = "Set off as a block quote, but with no citation nearby."
UNQUOTED = "Cited, but the source's wording is copied without quotation marks."
MOSTLY_QUOTED = "Quoted and cited, but counted because most of this text is quotation."
INHERITED = "The other text gives the same credit here, and the uncredited text around it matches."
NOT_THE_CLASSMATE = "The citation is to a third work, and the uncredited text around it matches."
ANOTHER_WORK = "The citation here names {}, which does not seem to be this source."

# What each word is marked with. A later mark overrides an earlier one.
_PLAIN, _IN_MARKS, _IN_A_BLOCK, _CITED_QUOTATION, _STATEMENT, _BIBLIOGRAPHY = range(6)
_SET_APART: dict[int, Exclusion] = {_STATEMENT: "standard statement", _BIBLIOGRAPHY: "bibliography"}
# A quoted term is not worth cutting a match in three.
SHORTEST_QUOTATION = 4
_UNCREDITED_SHARE, _UNCREDITED_CHARACTERS = 0.3, 200
_LONGEST_ESSAY = 500_000
_FURTHEST_CITATION = 1300


class Standing(NamedTuple):
    credit: Credit
    excluded: Exclusion | None
    notes: tuple[str, ...] = ()


class Piece(NamedTuple):
    """A link, or as much of it as has one standing."""

    link: Link
    run: Run
    standing: Standing


class Standings:
    def __init__(self, text: AnalysedText, zones: Zones) -> None:
        self._text, self._zones = text, zones
        self._mostly_quoted, self._cited = zones.mostly_quoted, zones.cited
        self._marks = np.zeros(len(text), np.int8)
        for quotation in zones.quotations:
            first, last = text.words_in(quotation.span)
            if last - first >= SHORTEST_QUOTATION:
                uncited = _IN_A_BLOCK if quotation.is_a_block else _IN_MARKS
                self._marks[first:last] = _CITED_QUOTATION if quotation.cited else uncited
        self._marks[text.mask_of(zones.statements)] = _STATEMENT
        self._marks[text.mask_of(zones.bibliography)] = _BIBLIOGRAPHY

    def pieces(self, explanation: Explanation) -> list[Piece]:
        holder, found = explanation
        if holder.origin == "template":
            standing = Standing("none", "template")
            return [Piece(link, self._text.words_in(link.span), standing) for link in found.links]
        marked = [
            (link, run, mark, self._citation(link.span, holder) or self._signal(link, run, holder))
            for link, run, mark in self._cut(explanation)
        ]
        prose = [each for each in marked if each[2] not in _SET_APART]
        bare = sum(link.span.length for link, _, mark, cites in prose if not (mark or cites))
        # Whoever takes another's essay takes its quotations and citations too.
        is_taken = bare > max(
            _UNCREDITED_CHARACTERS, _UNCREDITED_SHARE * sum(each[0].span.length for each in prose)
        )
        # Two students who quote one passage also write alike around it, which is no evidence.
        quote_alike = (holder.is_a_students and not is_taken) and any(
            mark and _second_hand(holder, link, None).quoted for link, _, mark, _ in prose
        )
        needs_asking = quote_alike or any(citation for *_, citation in marked)
        copied = self._copied(explanation) if needs_asking else np.zeros(0, np.bool_)
        return [
            Piece(link, run, self._standing(holder, link, mark, citation, is_taken, is_copied))
            for link, run, mark, citation in marked
            for is_copied in [bool(2 * copied[slice(*run)].sum() >= run[1] - run[0])]
            if mark or citation or is_copied or not quote_alike
        ]

    def _cut(self, explanation: Explanation) -> Iterator[tuple[Link, Run, int]]:
        for link in explanation.alignment.links:
            for mark, run in equal_runs(self._marks, self._text.words_in(link.span)):
                if piece := piece_of(link, run, self._text, explanation.holder.document.text):
                    yield piece, run, mark

    def _citation(self, span: Span, holder: Holder) -> Citation | None:
        """Best is one that may name this source. Another's counts only in its own sentence."""
        for quotation in self._cited:
            if 2 * quotation.overlap(span) > span.length:
                ends = (
                    Span(quotation.end - 3, quotation.end),
                    Span(quotation.start, quotation.start + 3),
                )
                span = next((end for end in ends if self._own_citations(end)), span)
                break
        reaching = _reaching(self._zones.citations, span)
        own = self._own_citations(span)
        fitting = (each for each in own or reaching if not names_another_work(each, holder))
        return next(fitting, own[0] if own else None)

    def _signal(self, link: Link, run: Run, holder: Holder) -> Citation | None:
        """It can mean only a reading, and is no credit if it was taken along with the sentence."""
        theirs = holder.document.text[slice(*link.source_span)]
        if holder.is_a_students or has_signal_phrase(theirs):
            return None
        return signal_phrase(self._text, *run)

    def _own_citations(self, span: Span) -> list[Citation]:
        reaching = _reaching(self._zones.citations, span)
        return [each for each in reaching if 2 * each.sentence.overlap(span) >= span.length]

    def _standing(
        self,
        holder: Holder,
        link: Link,
        mark: int,
        citation: Citation | None,
        is_taken: bool,
        is_copied: bool,
    ) -> Standing:
        if mark in _SET_APART:
            return Standing("none", _SET_APART[mark])
        notes: tuple[str, ...] = ()
        if citation and mark in (_PLAIN, _CITED_QUOTATION) and names_another_work(citation, holder):
            notes = (ANOTHER_WORK.format(" ".join(citation.names)),)
        theirs = _second_hand(holder, link, citation)
        if mark == _CITED_QUOTATION:
            if self._mostly_quoted:
                return Standing("quoted and cited", holder.excluded, (MOSTLY_QUOTED, *notes))
            if is_taken and theirs.quoted and theirs.same_citation and not holder.excluded:
                return Standing("quoted and cited", None, (INHERITED,))
            return Standing("quoted and cited", "cited quotation", notes)
        credit: Credit = "quoted" if mark else "cited" if citation else "none"
        if holder.excluded:
            return Standing(credit, holder.excluded)
        # Whoever copies a quotation from a reading or an index entry has no other source here.
        is_third_hand = theirs.quoted and (mark or (theirs.cited and holder.origin == "peer"))
        # Marks are often lost, but a bare page number after the words shows a quotation too.
        is_third_hand = is_third_hand or (mark and theirs.gives_a_page)
        if is_third_hand and holder.is_a_students and not is_taken:
            return Standing(credit, "shared quotation")
        if mark:
            return Standing(credit, None, (UNCITED_BLOCK if mark == _IN_A_BLOCK else UNCITED,))
        if citation is None:
            return Standing(credit, None)
        if is_taken and theirs.same_citation:
            return Standing(credit, None, (INHERITED,))
        if is_taken and holder.origin == "peer":
            return Standing(credit, None, (NOT_THE_CLASSMATE,))
        if is_copied:
            return Standing(credit, None, (UNQUOTED, *notes))
        return Standing(credit, "cited rewording", notes)

    def _copied(self, explanation: Explanation) -> NDArray[np.bool_]:
        """The words in a long run of the source's, or in a sentence that is mostly its wording."""
        holder, found = explanation
        first, last = self._text.words_in(found.span)
        theirs = analyse(holder.document.text[slice(*found.source_span)])
        runs = shared_runs(self._text.words[first:last], theirs.words) + first
        in_runs = np.append(0, np.cumsum(copied_words(runs, len(self._text))))
        bounds = self._text.sentence_bounds
        words, sizes = np.diff(in_runs[bounds]), np.diff(bounds)
        in_sentences = np.repeat((2 * words >= sizes) & (words >= SHORTEST_COPY), sizes)
        long = runs[runs[:, 1] - runs[:, 0] >= SHORTEST_COPY]
        return copied_words(long, len(self._text)) | in_sentences


class _SecondHand(NamedTuple):
    """What credit the source itself gives for a link's counterpart."""

    quoted: bool = False
    cited: bool = False
    same_citation: bool = False
    gives_a_page: bool = False


def _second_hand(holder: Holder, link: Link, ours: Citation | None) -> _SecondHand:
    if len(holder.document.text) > _LONGEST_ESSAY:
        return _SecondHand()
    zones, span = zones_of(holder.document), link.source_span
    around = [q for q in zones.quotations if 2 * q.span.overlap(span) > span.length]
    same = ours is not None and any(
        set(ours.names) & set(theirs.names) or not (ours.names or theirs.names)
        for theirs in _reaching(zones.citations, span)
    )
    quoted = bool(around) and not zones.mostly_quoted
    paged = any(
        not (each.names or each.is_a_mark) and each.span.start > span.start
        for each in _reaching(zones.citations, span)
    )
    return _SecondHand(quoted, any(quotation.cited for quotation in around), same, paged)


def _reaching(citations: Sequence[Citation], span: Span) -> list[Citation]:
    low, high = (
        bisect_left(citations, offset, key=lambda citation: citation.span.start)
        for offset in (span.start - _FURTHEST_CITATION, span.end + _FURTHEST_CITATION)
    )
    near = (each for each in citations[low:high] if 2 * each.reach.overlap(span) >= span.length)
    return sorted(near, key=lambda each: abs(sum(each.span) - sum(span)))
