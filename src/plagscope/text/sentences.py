"""Sentence bounds, from punctuation alone: layout and case differ between copies of a text."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from plagscope.runtime.kernels import kernel
from plagscope.text.hashing import hash_strings
from plagscope.text.tokens import STOP, TIGHT_STOP

LONGEST_SENTENCE = 60
_SHORTEST_SENTENCE = 3
_SHORTEST_PART = 15
_ABBREVIATIONS = (
    *"abcdefghijklmnopqrstuvwxyz",
    *("mr", "mrs", "ms", "dr", "prof", "st", "jr", "sr", "sra", "mme", "gen", "col", "capt"),
    *("lt", "sen", "rep", "gov", "rev", "vs", "cf", "al", "pp", "vol", "fig", "nr", "bzw"),
)
_hashed = cache(hash_strings)


def soften_abbreviations(words: NDArray[np.uint64], breaks: NDArray[np.uint8]) -> None:
    _soften_after(_hashed(_ABBREVIATIONS), words, breaks)


@kernel
def _soften_after(
    abbreviations: NDArray[np.uint64], words: NDArray[np.uint64], breaks: NDArray[np.uint8]
) -> None:
    for word in range(1, len(words)):
        if breaks[word] == STOP:
            for abbreviation in abbreviations:
                if words[word - 1] == abbreviation:
                    breaks[word] = TIGHT_STOP


@kernel
def sentence_bounds(breaks: NDArray[np.uint8]) -> NDArray[np.int32]:
    """The first word of each sentence, then the number of words.

    An overlong sentence is cut at its strongest break, so every unit has a bounded cost.
    """
    bounds = np.zeros(len(breaks) + 1, np.int32)
    count = 0
    for word in range(1, len(breaks) + 1):
        start = bounds[count]
        if word == len(breaks) or (breaks[word] == STOP and word - start >= _SHORTEST_SENTENCE):
            count += 1
            bounds[count] = word
        elif word - start >= LONGEST_SENTENCE:
            cut = start + LONGEST_SENTENCE // 2
            for other in range(start + _SHORTEST_PART, word - _SHORTEST_SENTENCE):
                if breaks[other] > breaks[cut]:
                    cut = other
            count += 1
            bounds[count] = cut
    return bounds[: count + 1].copy()
