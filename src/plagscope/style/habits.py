"""What a reader can check about a flagged passage, in plain words."""

import numpy as np
from numpy.typing import NDArray

from plagscope.style.arrays import Means, Reals
from plagscope.style.streams import (
    BUCKETS,
    CAPITAL,
    INNER_APOSTROPHE,
    NUMBER,
    Stream,
    Streams,
    function_number,
    mark_number,
)

_MARK_HABITS = {
    "commas": [mark_number(",")],
    "semicolons": [mark_number(";")],
    "colons": [mark_number(":")],
    "dashes": [mark_number("—")],
    "brackets": [mark_number("("), mark_number("[")],
    "question marks": [mark_number("?")],
    "exclamation marks": [mark_number("!")],
    "quotation marks": [mark_number('"')],
    "contractions and possessives": [INNER_APOSTROPHE],
    "capitalised words": [CAPITAL],
    "numbers": [NUMBER],
}
_WORD_HABITS = (
    *("i me my", "we us our", "you your", "he him his", "she her", "they them their", "it its"),
    *("is are", "was were had", "the", "of", "and", "but", "that", "which", "not no"),
    *("can may must should", "would could", "however thus therefore", "very quite really"),
)
_NAMES = (
    *_MARK_HABITS,
    *(
        "use of " + ", ".join("“I”" if word == "i" else f"“{word}”" for word in words.split())
        for words in _WORD_HABITS
    ),
    "long words",
    "sentences",
)
_LONG_WORD = 9
_CHUNK_WORDS = 100
_DEVIATIONS_PER_SIGMA = 1.48
_CLEAR_DIFFERENCE = 2.0


class Habits:
    """Counts of things that a reader can see. They describe a flag; they did not decide it."""

    def __init__(self, streams: Streams) -> None:
        ruler, counts = streams.ruler, _by_sentence(streams)
        self._words, self._totals = ruler.total, counts.sum(axis=0)
        # A habit that comes in bursts throughout the text needs a larger difference to count.
        # The median keeps an insertion from passing its own habits off as bursts.
        chunks = ruler.samples(_CHUNK_WORDS, ruler.total // _CHUNK_WORDS)
        steady = _steadied(Means(counts, ruler).over(chunks) * _CHUNK_WORDS)
        deviation = np.median(np.abs(steady - np.median(steady, axis=0)), axis=0)
        self._burstiness = np.maximum(deviation * _DEVIATIONS_PER_SIGMA, 1)

    def differences(self, passage: Streams) -> tuple[str, ...]:
        """The two or three habits in which this part of the text differs most from the rest."""
        counts, words = _by_sentence(passage).sum(axis=0), passage.ruler.total
        here = counts / words
        rest = np.maximum(self._totals - counts, 0) / max(self._words - words, 1)
        strength = np.abs(_steadied(counts) - _steadied(rest * words)) / self._burstiness
        order = np.argsort(-strength, kind="stable")
        shown = order[: 3 if strength[order[2]] >= _CLEAR_DIFFERENCE else 2]
        return tuple(_describe(_NAMES[habit], here[habit], rest[habit]) for habit in shown)


def _by_sentence(streams: Streams) -> Reals:
    """A column for each of `_NAMES`."""
    text, ruler = streams.analysed, streams.ruler
    words = [list(map(function_number, own.split())) for own in _WORD_HABITS]
    is_long = (text.ends - text.starts >= _LONG_WORD).astype(np.int64)
    counts = [
        _counts(streams.by_name["marks"], list(_MARK_HABITS.values())),
        _counts(streams.by_name["function"], words),
        np.add.reduceat(is_long, ruler.words_before[:-1]),
        np.ones(ruler.sentences),
    ]
    return np.column_stack(counts)


def _steadied(counts: Reals) -> Reals:
    """Anscombe's transform: Poisson counts of any size get a noise of about 1."""
    return np.asarray(2 * np.sqrt(counts + 3 / 8))


def _counts(stream: Stream, habits: list[list[int]]) -> NDArray[np.int64]:
    """For each sentence and habit, how many of the habit's tokens it holds."""
    width, sentences = len(habits) + 1, len(stream.bounds) - 1
    habit_of = np.zeros(BUCKETS["function"], np.int64)
    for number, tokens in enumerate(habits, 1):
        habit_of[tokens] = number
    cells = (
        np.repeat(np.arange(sentences) * width, np.diff(stream.bounds)) + habit_of[stream.tokens]
    )
    return np.bincount(cells, minlength=sentences * width).reshape(-1, width)[:, 1:]


def _describe(name: str, here: float, elsewhere: float) -> str:
    if name == "sentences" and elsewhere:
        change = "Shorter" if here > elsewhere else "Longer"
        return (
            f"{change} sentences: {1 / here:.0f} words each, against {1 / elsewhere:.0f} elsewhere"
        )
    change = "More" if here > elsewhere else "Less" if name.startswith("use of") else "Fewer"
    return (
        f"{change} {name}: {100 * here:.1f} per 100 words, against {100 * elsewhere:.1f} elsewhere"
    )
