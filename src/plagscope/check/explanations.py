"""A passage that one source could explain, and the pieces that its links can be cut into."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.align.finish import with_closing_mark
from plagscope.model import Alignment, Document, Link, Span
from plagscope.model.report import Exclusion, Origin
from plagscope.text.analysis import AnalysedText, analyse
from plagscope.text.hashing import hash_ngrams
from plagscope.text.phrases import Run

_ANCHOR = 3
_KEPT_SHARE = 0.6


@dataclass(frozen=True, eq=False)
class Holder:
    """A text that holds a passage of the submission."""

    name: str
    origin: Origin
    document: Document
    label: str | None = None
    excluded: Exclusion | None = None
    """Set where the source itself makes the match not count."""
    notes: tuple[str, ...] = ()

    @property
    def is_a_students(self) -> bool:
        """Whether it may be. An index does not say which of its texts are readings."""
        return self.origin != "source" or self.document.author is not None

    @property
    def key(self) -> tuple[str, str | None]:
        return self.name, self.label


class Explanation(NamedTuple):
    holder: Holder
    alignment: Alignment


def equal_runs(marks: NDArray[Any], run: Run) -> Iterator[tuple[int, Run]]:
    """The run, cut wherever its words' marks change."""
    first = run[0]
    for mark, words in groupby(marks[slice(*run)].tolist()):
        last = first + len(list(words))
        yield mark, (first, last)
        first = last


def piece_of(link: Link, run: Run, text: AnalysedText, source: str) -> Link | None:
    """The link for only these of its words, or None if they do not stand on their own.

    A writer's own words beside a quotation or a question must not count on its strength.
    """
    first, last = text.words_in(link.span)
    if run == (first, last):
        return link
    theirs = analyse(source[link.source_start : link.source_end])
    if found := counterpart(text, run, theirs):
        source_span = Span(*(link.source_start + at for at in with_closing_mark(theirs, *found)))
    elif run[1] - run[0] >= _KEPT_SHARE * (last - first) and not counterpart(
        text, (first, last), theirs, share=0.25
    ):
        source_span = link.source_span
    else:
        return None
    start, end = with_closing_mark(text, *run)
    return Link(start, min(end, link.end), *source_span)


def counterpart(
    text: AnalysedText, run: Run, source: AnalysedText, share: float = 0.4
) -> Run | None:
    """Where the source has the run's wording, give or take a blank, if it has that share of it."""
    ours = hash_ngrams(text.stems[slice(*run)], _ANCHOR)
    theirs = hash_ngrams(source.stems, _ANCHOR)
    there = np.flatnonzero(np.isin(theirs, ours))
    if not len(there) or np.isin(ours, theirs).mean() < share:
        return None
    # A source may repeat some of the wording, so the place that has most of it decides.
    ends = there.searchsorted(there + (run[1] - run[0]) * 5 // 4)
    best = int((ends - np.arange(len(there))).argmax())
    return int(there[best]), int(there[ends[best] - 1]) + _ANCHOR
