"""From scores for sentences and boundaries to rival passages, and from rivals to winners."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from plagscope.style.arrays import Integers, Means, Ranges, Reals, Ruler
from plagscope.style.flags import Flag, joined

SIZE_CLASSES = np.array([25, 60, 130, 300, 700, 1600, 3500, 7000])
"""Bounds in words. The last keeps the work linear; a longer passage is found in parts."""
LARGEST_SHARE = 0.55
"""Past about half of a text, it is the rest that is in another voice."""


@dataclass(frozen=True)
class Signals:
    """Log odds from the first stage."""

    inside: Reals
    starts: Reals
    ends: Reals


def size_class(words: Integers) -> Integers:
    return np.searchsorted(SIZE_CLASSES, words, "right") - 1


def promise(ranges: Ranges, signals: Signals, ruler: Ruler) -> Reals:
    """A rough score: two likely edges with foreign sentences between them."""
    inside = Means(signals.inside * ruler.lengths, ruler).over(ranges)
    return signals.starts[ranges.first] + signals.ends[ranges.stop] + 1.5 * inside


def propose(signals: Signals, ruler: Ruler) -> Ranges:
    """The most promising pairs of a start and an end, in each class of size."""
    count = 12 + ruler.total // 400
    starts = np.sort(np.argsort(-signals.starts)[:count])
    ends = np.sort(np.argsort(-signals.ends)[:count])
    longest = min(SIZE_CLASSES[-1] - 1, int(LARGEST_SHARE * ruler.total))
    start_words, end_words = ruler.words_before[starts], ruler.words_before[ends]
    low = np.searchsorted(end_words, start_words + SIZE_CLASSES[0])
    high = np.searchsorted(end_words, start_words + longest, "right")
    pairs = Ranges(
        np.repeat(starts, np.maximum(high - low, 0)),
        np.concatenate([ends[first:stop] for first, stop in zip(low, high, strict=True)]),
    )
    order = np.argsort(-promise(pairs, signals, ruler), kind="stable")
    first, stop = pairs.first[order], pairs.stop[order]
    sizes = size_class(ruler.words(Ranges(first, stop)))
    # Without this, variants of one clear passage would crowd out every other.
    varied = _rank(first * len(SIZE_CLASSES) + sizes) + _rank(stop * len(SIZE_CLASSES) + sizes) < 2
    first, stop, sizes = first[varied], stop[varied], sizes[varied]
    best = _rank(sizes) < 3 + ruler.total // 4000
    return Ranges(first[best], stop[best])


def select(ranges: Ranges, scores: Reals, threshold: float) -> list[Flag]:
    """The best passages that do not overlap, in text order; those that touch become one."""
    taken = np.zeros(ranges.stop.max(initial=0), np.bool_)
    chosen = []
    for at in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores >= threshold)]:
        first, stop = int(ranges.first[at]), int(ranges.stop[at])
        if not taken[first:stop].any():
            taken[first:stop] = True
            chosen.append(Flag(first, stop, float(scores[at])))
    return joined(chosen)


def _rank(groups: Integers) -> NDArray[np.int64]:
    """How many earlier items belong to each item's group."""
    order = np.argsort(groups, kind="stable")
    ranks = np.empty(len(groups), np.int64)
    ranks[order] = np.arange(len(groups)) - np.searchsorted(groups[order], groups[order])
    return ranks
