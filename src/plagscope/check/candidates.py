"""A passage that one source could explain, and the parts it can be cut into."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from plagscope.align import align
from plagscope.check.words import Run, runs_of_ngrams
from plagscope.model import Alignment, Span
from plagscope.model.report import Exclusion, Origin
from plagscope.text.analysis import AnalysedText, analyse
from plagscope.text.hashing import hash_ngrams

SHORTEST_REMAINDER = 8
_SHORTEST_LITERAL = 5
_ANCHOR = 3
_MARGIN = 30
_LONGEST_PUNCTUATION = 3


@dataclass(frozen=True)
class Candidate:
    source: str
    origin: Origin
    alignment: Alignment
    source_text: str
    """The text of the alignment's source span."""
    label: str | None = None
    author: str | None = None
    excluded: Exclusion | None = None
    """Set where the source itself makes the match not count."""
    notes: tuple[str, ...] = ()
    source_page: int | None = None
    source_page_starts: tuple[int, ...] = ()

    def narrowed(self, alignment: Alignment) -> "Candidate":
        """The same source, for an alignment that lies inside this one."""
        offset = self.alignment.source_span.start
        start, end = alignment.source_span
        turns = self.source_page_starts
        turned = bisect_right(turns, start) - bisect_right(turns, offset)
        return replace(
            self,
            alignment=alignment,
            source_text=self.source_text[start - offset : end - offset],
            source_page=None if self.source_page is None else self.source_page + turned,
        )


class Cutter:
    """Cuts runs of words out of a candidate, each with the part of the source that goes with it."""

    def __init__(self, text: AnalysedText, candidate: Candidate) -> None:
        self.candidate = candidate
        self.run = text.words_in(candidate.alignment.span)
        self._text = text

    def part(self, run: Run) -> Candidate:
        if run == self.run:
            return self.candidate
        whole = self.candidate.alignment
        source_run = self._source_run(run)
        same = np.array_equal(self._text.words[slice(*run)], self._source.words[slice(*source_run)])
        source_span = _characters(
            self._source, source_run, (0, len(self._source)), Span(0, whole.source_span.length)
        )
        return self.candidate.narrowed(
            Alignment(
                _characters(self._text, run, self.run, whole.span),
                _shifted(source_span, whole.source_span.start),
                "verbatim" if same else whole.kind,
                whole.score,
            )
        )

    def standing_parts(self, run: Run) -> list[Candidate]:
        """What still matches in this run without the rest of the passage.

        The aligner bridges gaps, so a writer's own words between two quotations, or between a
        question and a pledge, can be inside a passage. They must not count on that strength.
        """
        if run == self.run:
            return [self.candidate]
        if run[1] - run[0] < SHORTEST_REMAINDER:
            return []
        part = self.part(run)
        # A copy needs no second look, and a translation cannot be judged by its words.
        if part.alignment.kind in ("verbatim", "translation"):
            return [part]
        first, last = self._source_run(run)
        near = self._source.span(max(0, first - _MARGIN), min(len(self._source), last + _MARGIN))
        span, offset = part.alignment.span, self.candidate.alignment.source_span.start + near.start
        return [
            self.candidate.narrowed(
                replace(
                    found,
                    span=_shifted(found.span, span.start),
                    source_span=_shifted(found.source_span, offset),
                )
            )
            for found in align(
                analyse(self._text.text[span.start : span.end]),
                analyse(self._source.text[near.start : near.end]),
            )
        ]

    def literal_parts(self) -> Iterator[Candidate]:
        """The stretches that keep the source's wording, give or take a filled-in blank."""
        shared = np.isin(self._anchors_in_text, self._anchors_in_source)
        for first, last in runs_of_ngrams(shared, _ANCHOR, _ANCHOR):
            if last - first >= _SHORTEST_LITERAL:
                yield self.part((self.run[0] + first, self.run[0] + last))

    @cached_property
    def _source(self) -> AnalysedText:
        return analyse(self.candidate.source_text)

    @cached_property
    def _anchors_in_text(self) -> NDArray[np.uint64]:
        return hash_ngrams(self._text.words[slice(*self.run)], _ANCHOR)

    @cached_property
    def _anchors_in_source(self) -> NDArray[np.uint64]:
        return hash_ngrams(self._source.words, _ANCHOR)

    @cached_property
    def _anchors(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Where the word triples that occur once on each side stand, in the order of the text."""
        if np.array_equal(self._anchors_in_text, self._anchors_in_source):
            return (np.arange(len(self._anchors_in_text)),) * 2
        ours, theirs = np.unique_all(self._anchors_in_text), np.unique_all(self._anchors_in_source)
        _, here, there = np.intersect1d(ours.values, theirs.values, True, return_indices=True)
        once = (ours.counts[here] == 1) & (theirs.counts[there] == 1)
        here, there = ours.indices[here[once]], theirs.indices[there[once]]
        order = np.argsort(here)
        return here[order], there[order]

    def _source_run(self, run: Run) -> Run:
        size = len(self._source)
        if self.candidate.alignment.kind == "summary":
            return 0, size
        first, last = run[0] - self.run[0], run[1] - self.run[0]
        here, there = self._anchors
        low, high = here.searchsorted([first, last - _ANCHOR + 1])
        if low < high:
            start = int(there[low:high].min() - (here[low] - first))
            end = int(there[low:high].max() + (last - here[high - 1]))
        else:
            scale = size / (self.run[1] - self.run[0])
            start, end = int(first * scale), int(last * scale) + 1
        return max(0, min(start, size - 1)), min(end, size)


def _characters(text: AnalysedText, run: Run, whole_run: Run, whole: Span) -> Span:
    """The run's characters, with the punctuation that ends it, inside `whole`."""
    start, end = text.span(*run)
    if run[1] == whole_run[1]:
        end = whole.end
    else:
        gap = text.text[end : min(end + _LONGEST_PUNCTUATION, text.starts[run[1]])]
        end += len(gap) - len(gap.lstrip(".,;:!?。，"))
    return Span(whole.start if run[0] == whole_run[0] else start, end)


def _shifted(span: Span, by: int) -> Span:
    return Span(span.start + by, span.end + by)
