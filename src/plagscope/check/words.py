"""Moving between characters, words and runs of words."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plagscope.model import Span
from plagscope.text.analysis import AnalysedText

Run = tuple[int, int]
"""Half-open word indices."""


def mask_of(text: AnalysedText, spans: Iterable[Span]) -> NDArray[np.bool_]:
    mask = np.zeros(len(text), np.bool_)
    for span in spans:
        mask[slice(*text.words_in(span))] = True
    return mask


def equal_runs(values: NDArray[Any]) -> list[Run]:
    if not len(values):
        return []
    edges = [0, *(np.flatnonzero(values[1:] != values[:-1]) + 1).tolist(), len(values)]
    return list(pairwise(edges))


def runs_of_ngrams(starts: NDArray[np.bool_], size: int, gap: int) -> list[Run]:
    """The words under the marked n-grams, joined across at most `gap` other words."""
    marked = np.flatnonzero(starts)
    if not len(marked):
        return []
    breaks = np.flatnonzero(np.diff(marked) > size + gap)
    firsts, lasts = marked[np.r_[0, breaks + 1]], marked[np.r_[breaks, -1]] + size
    return list(zip(firsts.tolist(), lasts.tolist(), strict=True))
