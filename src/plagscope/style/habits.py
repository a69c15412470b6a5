"""What a reader can check about a flagged passage, in plain words."""

import numpy as np
from numpy.typing import NDArray

from plagscope.style.arrays import Ranges, Sums
from plagscope.style.streams import (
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
_LONG_WORD = 9
_CHUNK_WORDS = 100
_CLEAR_DIFFERENCE = 2.0


class Habits:
    """Counts of things that a reader can see. They describe a flag; they did not decide it."""

    def __init__(self, streams: Streams) -> None:
        self._ruler = ruler = streams.ruler
        text = streams.analysed
        marks, function = streams.by_name["marks"], streams.by_name["function"]
        counts = {name: _count(marks, numbers) for name, numbers in _MARK_HABITS.items()}
        for habit in _WORD_HABITS:
            words = habit.split()
            listed = ", ".join(f"“{'I' if word == 'i' else word}”" for word in words)
            counts[f"use of {listed}"] = _count(function, list(map(function_number, words)))
        is_long = (text.ends - text.starts >= _LONG_WORD).astype(np.int64)
        counts["long words"] = np.add.reduceat(is_long, ruler.words_before[:-1])
        counts["sentences"] = np.ones(ruler.sentences, np.int64)
        self._names = list(counts)
        self._counts = Sums(np.column_stack(list(counts.values())))
        chunks = ruler.samples(_CHUNK_WORDS, ruler.total // _CHUNK_WORDS)
        expected = np.outer(ruler.words(chunks), self._counts.total / ruler.total)
        # A habit that comes in bursts throughout the text needs a larger difference to count.
        squares = (self._counts.over(chunks) - expected) ** 2 / (expected + 0.1)
        self._burstiness = np.maximum(squares.mean(axis=0), 1) ** 0.5

    def differences(self, first: int, stop: int) -> tuple[str, ...]:
        """The two or three habits in which these sentences differ most from the rest."""
        passage = Ranges(np.array([first]), np.array([stop]))
        here, words = self._counts.over(passage)[0], int(self._ruler.words(passage)[0])
        rest = self._counts.total - here
        others = max(self._ruler.total - words, 1)
        # Square roots give counts of any size about the same noise.
        gaps = 2 * np.abs(np.sqrt(here + 3 / 8) - np.sqrt(rest * words / others + 3 / 8))
        strength = gaps / self._burstiness
        order = np.argsort(-strength, kind="stable")
        shown = order[: 3 if strength[order[2]] >= _CLEAR_DIFFERENCE else 2]
        return tuple(
            _describe(self._names[habit], here[habit] / words, rest[habit] / others)
            for habit in shown
        )


def _count(stream: Stream, tokens: list[int]) -> NDArray[np.int64]:
    return np.diff(np.searchsorted(np.flatnonzero(np.isin(stream.tokens, tokens)), stream.bounds))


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
