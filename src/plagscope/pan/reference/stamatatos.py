"""Stamatatos 2009: character trigram profiles of sliding windows against the whole document."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from plagscope.model import Span
from plagscope.model.document import union

WINDOW = 1000
STEP = 200
UNIFORM_DEVIATION = 0.02
"""A document whose curve deviates less than this is taken to be clean."""
SENSITIVITY = 2.0
LONGEST_WINDOW = 1500
"""A window that needs more characters than this for its trigrams is a table, not prose."""
_ALPHABET = 128
_WINDOWS_AT_ONCE = 128


def detect(text: str) -> list[Span]:
    trigrams, offsets = _trigrams(text)
    if len(trigrams) < WINDOW + STEP:
        return []
    firsts = np.arange(0, len(trigrams) - WINDOW + 1, STEP)
    starts, ends = offsets[firsts], offsets[firsts + WINDOW - 1] + 3
    prose = ends - starts <= LONGEST_WINDOW
    curve = style_change(trigrams)[prose]
    if not len(curve) or curve.std() < UNIFORM_DEVIATION:
        return []
    # Peaks would inflate the very statistics that they are tested against.
    ordinary = curve[curve <= curve.mean() + curve.std()]
    peaks = curve > ordinary.mean() + SENSITIVITY * ordinary.std()
    return union(map(Span, starts[prose][peaks].tolist(), ends[prose][peaks].tolist()))


def style_change(trigrams: NDArray[np.int32]) -> NDArray[np.float64]:
    """Each window's distance from the whole document, averaged over its distinct trigrams."""
    expected = np.bincount(trigrams).astype(np.float32) * np.float32(WINDOW / len(trigrams))
    windows = sliding_window_view(trigrams, WINDOW)[::STEP]
    curve = np.empty(len(windows))
    for first in range(0, len(windows), _WINDOWS_AT_ONCE):
        block = np.sort(windows[first : first + _WINDOWS_AT_ONCE]).ravel()
        opens_run = np.r_[True, block[1:] != block[:-1]]
        opens_run[::WINDOW] = True
        runs = np.flatnonzero(opens_run)
        found = np.diff(runs, append=len(block)).astype(np.float32)
        usual = expected[block[runs]]
        rows = np.searchsorted(runs, np.arange(0, len(block), WINDOW))
        sums = np.add.reduceat(((found - usual) / (found + usual)) ** 2, rows)
        curve[first : first + len(rows)] = sums / np.diff(rows, append=len(runs))
    return curve


def _trigrams(text: str) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
    """The number and offset of each trigram that holds a letter, with case ignored."""
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    counts = np.bincount(points)
    used = np.flatnonzero(counts)
    numbers = np.zeros(len(counts), np.int32)
    is_letter = np.zeros(len(counts), np.bool_)
    alphabet: dict[str, int] = {}
    # The rarest characters share one number, which keeps the table of trigrams small.
    for point in used[np.argsort(-counts[used])].tolist():
        number = alphabet.setdefault(chr(point).lower(), len(alphabet))
        numbers[point], is_letter[point] = min(number, _ALPHABET - 1), chr(point).isalpha()
    size = min(len(alphabet), _ALPHABET)
    characters, letters = numbers[points], is_letter[points]
    offsets = np.flatnonzero(letters[:-2] | letters[1:-1] | letters[2:])
    trigrams = (characters[:-2] * size + characters[1:-1]) * size + characters[2:]
    return trigrams[offsets].astype(np.int32, copy=False), offsets
