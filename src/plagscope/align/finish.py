"""From boxes of words to alignments: one for each passage, with its kind."""

import numpy as np
import regex

from plagscope.align.runs import shared_runs
from plagscope.align.select import Passage
from plagscope.model import Alignment, Kind, Span
from plagscope.text.analysis import AnalysedText

_CLOSING = regex.compile(r"[.!?…。！？؟।]{1,3}")
_EDITED_SHARE = 0.5
_SUMMARY_RATIO = 2.2
_GAP_WORDS = 8
_GAP_SHARE = 0.12
_WIDEST_GAP_WORDS = 200
_MOST_OPEN = 8
_LONG_COPY = 40


def finish(
    text: AnalysedText, source: AnalysedText, passages: list[Passage], translated: bool
) -> list[Alignment]:
    return [
        Alignment(
            _with_closing_mark(text, passage.first, passage.last),
            _with_closing_mark(source, passage.source_first, passage.source_last),
            "translation" if translated else _kind(text, source, passage),
            round(passage.score, 4),
        )
        for whole in _without_overlaps(_joined(passages), len(text))
        for passage in _separate_copies(text, source, whole)
    ]


def _joined(passages: list[Passage]) -> list[Passage]:
    """Passages that continue each other on both sides are one."""
    joined: list[Passage] = []
    for passage in sorted(passages):
        for place in range(len(joined) - 1, max(-1, len(joined) - 1 - _MOST_OPEN), -1):
            if _continues(joined[place], passage):
                earlier = joined[place]
                joined[place] = Passage(
                    earlier.first,
                    max(earlier.last, passage.last),
                    min(earlier.source_first, passage.source_first),
                    max(earlier.source_last, passage.source_last),
                    max(earlier.score, passage.score),
                )
                break
        else:
            joined.append(passage)
    return joined


def _continues(earlier: Passage, later: Passage) -> bool:
    words = earlier.last - earlier.first + later.last - later.first
    gap = later.first - earlier.last
    source_gap = max(
        later.source_first - earlier.source_last, earlier.source_first - later.source_last
    )
    return max(gap, source_gap) <= min(max(_GAP_WORDS, _GAP_SHARE * words), _WIDEST_GAP_WORDS)


def _without_overlaps(passages: list[Passage], words: int) -> list[Passage]:
    """The longer passage keeps words that two claim."""
    free = np.ones(words, np.bool_)
    kept = []
    for passage in sorted(passages, key=lambda p: (p.first - p.last, -p.score)):
        left = np.flatnonzero(free[passage.first : passage.last])
        if 2 * len(left) > passage.last - passage.first:
            first, last = passage.first + int(left[0]), passage.first + int(left[-1]) + 1
            free[first:last] = False
            if passage.last - passage.first == passage.source_last - passage.source_first:
                shift = passage.source_first - passage.first
                passage = passage._replace(source_first=first + shift, source_last=last + shift)
            kept.append(passage._replace(first=first, last=last))
    return sorted(kept)


def _separate_copies(text: AnalysedText, source: AnalysedText, passage: Passage) -> list[Passage]:
    """Long exact copies that only happen to stand side by side are matches of their own."""
    first, last, begin, stop, score = passage
    runs = shared_runs(text.words[first:last], source.words[begin:stop])
    runs = runs[runs[:, 1] - runs[:, 0] >= _LONG_COPY]
    if len(runs) < 2 or (runs[:, 1] - runs[:, 0]).sum() < last - first - len(runs):
        return [passage]
    if (abs(runs[1:, 2] - runs[:-1, 3]) < _LONG_COPY).all() or (runs[1:, 2] == runs[:-1, 2]).any():
        return [passage]
    runs[1:, ::2] += np.maximum(runs[:-1, 1] - runs[1:, 0], 0)[:, None]
    return [
        Passage(a + first, b + first, c + begin, d + begin, score) for a, b, c, d in runs.tolist()
    ]


def _kind(text: AnalysedText, source: AnalysedText, passage: Passage) -> Kind:
    words = text.words[passage.first : passage.last]
    source_words = source.words[passage.source_first : passage.source_last]
    if np.array_equal(words, source_words):
        return "verbatim"
    copied = np.zeros(len(words), np.bool_)
    for first, last, _, _ in shared_runs(words, source_words).tolist():
        copied[first:last] = True
    if copied.mean() >= _EDITED_SHARE:
        return "edited"
    return "summary" if len(source_words) >= _SUMMARY_RATIO * len(words) else "paraphrase"


def _with_closing_mark(text: AnalysedText, first: int, last: int) -> Span:
    span = text.span(first, last)
    mark = _CLOSING.match(text.text, span.end)
    return Span(span.start, mark.end()) if mark else span
