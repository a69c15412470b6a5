"""Exact copies that are evidence by themselves, whatever the models make of them."""

import numpy as np

from plagscope.align.grid import Boxes
from plagscope.align.passages import Passage
from plagscope.align.runs import shared_runs
from plagscope.text.analysis import AnalysedText
from plagscope.text.stock import is_a_name, is_stock

SHORTEST_COPY = 12
LONG_COPY = 30
# Probabilities of 0.9 and 0.99.
_LOG_ODDS, _LONG_LOG_ODDS = 2.197, 4.595
# In a script without spaces, twelve words are only twelve characters.
_FEWEST_CHARACTERS = 24
_TELLING_RUN = 8


def copies(text: AnalysedText, source: AnalysedText, runs: Boxes) -> list[Passage]:
    """The runs that are long enough, and neither a stock phrase nor a name."""
    found = []
    for first, last, begin, stop in runs[runs[:, 1] - runs[:, 0] >= SHORTEST_COPY].tolist():
        if last - first >= LONG_COPY:
            found.append(Passage(first, last, begin, stop, _LONG_LOG_ODDS))
        elif text.span(first, last).length >= _FEWEST_CHARACTERS and not (
            # The source's capitals are asked, as the writer chooses their own.
            is_stock(text, first, last) or is_a_name(source, begin, stop)
        ):
            found.append(Passage(first, last, begin, stop, _LOG_ODDS))
    return found


def is_mostly_a_name(text: AnalysedText, source: AnalysedText, passage: Passage) -> bool:
    """Whether a title or an address that both have is most of it."""
    runs = shared_runs(text.words[passage.words], source.words[passage.source_words])
    return any(
        2 * (stop - begin) > passage.last - passage.first and is_a_name(source, begin, stop)
        for begin, stop in (runs[:, 2:] + passage.source_first).tolist()
    )


def holds_a_copy(text: AnalysedText, source: AnalysedText) -> bool:
    return bool(copies(text, source, shared_runs(text.words, source.words)))


def with_copies(passages: list[Passage], exact: list[Passage], words: int) -> list[Passage]:
    """The passages, and the copies that they leave over."""
    free = np.ones(words, np.bool_)
    for passage in passages:
        free[passage.words] = False
    # A short copy is reported whole, also where a passage ends a word or two before it does.
    return passages + [
        copy
        for copy in exact
        if free[copy.words].sum() >= (SHORTEST_COPY if copy.last - copy.first >= LONG_COPY else 1)
    ]


def is_largely_copied(text: AnalysedText, source: AnalysedText, passage: Passage) -> bool:
    runs = shared_runs(text.words[passage.words], source.words[passage.source_words])
    copied = sum(
        last - first
        for first, last in (runs[:, :2] + passage.first).tolist()
        if last - first >= LONG_COPY
        or (last - first >= _TELLING_RUN and not is_stock(text, first, last))
    )
    return bool(copied >= max(LONG_COPY, (passage.last - passage.first) / 3))
