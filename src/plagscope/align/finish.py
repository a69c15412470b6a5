"""From boxes of words to alignments: one for each stretch, with its kind."""

from collections.abc import Iterable

import numpy as np
import regex
from numpy.typing import NDArray

from plagscope.align.passages import Passage, stretches
from plagscope.align.runs import copied_words, shared_runs
from plagscope.model import Alignment, Kind, Span
from plagscope.text.analysis import AnalysedText

_CLOSING = regex.compile(r"[)\]]?[.!?…。！？؟।]{1,3}")
_EDITED_SHARE = 0.5
_SUMMARY_RATIO = 2.2
_LONG_COPY = 40


def finish(
    text: AnalysedText, source: AnalysedText, passages: Iterable[Passage], translated: bool = False
) -> list[Alignment]:
    return [
        Alignment(
            with_closing_mark(text, passage.first, passage.last),
            with_closing_mark(source, passage.source_first, passage.source_last),
            "translation"
            if translated
            else kind_of(text.words[passage.words], source.words[passage.source_words]),
            round(float(1 / (1 + np.exp(-passage.log_odds))), 4),
        )
        for whole in stretches(passages, len(text))
        for passage in _separate_copies(text, source, whole)
    ]


def _separate_copies(text: AnalysedText, source: AnalysedText, passage: Passage) -> list[Passage]:
    """Long exact copies that only happen to stand side by side are matches of their own."""
    first, last, begin, stop, log_odds = passage
    runs = shared_runs(text.words[first:last], source.words[begin:stop])
    runs = runs[runs[:, 1] - runs[:, 0] >= _LONG_COPY]
    if len(runs) < 2 or (runs[:, 1] - runs[:, 0]).sum() < last - first - len(runs):
        return [passage]
    if (abs(runs[1:, 2] - runs[:-1, 3]) < _LONG_COPY).all() or (runs[1:, 2] == runs[:-1, 2]).any():
        return [passage]
    runs[1:, ::2] += np.maximum(runs[:-1, 1] - runs[1:, 0], 0)[:, None]
    return [Passage(a, b, c, d, log_odds).moved(first, begin) for a, b, c, d in runs.tolist()]


def kind_of(words: NDArray[np.uint64], source_words: NDArray[np.uint64]) -> Kind:
    if np.array_equal(words, source_words):
        return "verbatim"
    if copied_words(shared_runs(words, source_words), len(words)).mean() >= _EDITED_SHARE:
        return "edited"
    return "summary" if len(source_words) >= _SUMMARY_RATIO * len(words) else "paraphrase"


def with_closing_mark(text: AnalysedText, first: int, last: int) -> Span:
    span = text.span(first, last)
    mark = _CLOSING.match(text.text, span.end)
    return Span(span.start, mark.end()) if mark else span
