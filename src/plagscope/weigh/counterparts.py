"""Which unit of a stretch may render which of the other side: the linking forest's features."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.learned.token_table import normalise
from plagscope.runtime.kernels import kernel
from plagscope.text.hashing import hash_ngrams
from plagscope.weigh.bags import Bags
from plagscope.weigh.matrix import blurred_units, deviations
from plagscope.weigh.sheets import Vectors
from plagscope.weigh.units import Embedder, Units
from plagscope.weigh.wording import kinship_of

_OF_BOTH = (
    *("meanings", "translated", "ratio", "cosine", "likeness", "deviations", "same words", "merit"),
    *("merit over the best", "chain before", "chain after", "weaker chain", "in order"),
    *("better diagonal", "worse diagonal", "mean cosine", "displacement"),
)
_OF_A_SIDE = (
    *("words", "units", "from the edge", "copied", "copied around", "copied in all", "echo"),
    *("echo anywhere", "echo over mean", "exact", "pairs", "lead", "lead on the far", "beside"),
    *("cosine lead", "with a neighbour", "blurred", "better neighbour", "worse neighbour"),
    *("before", "after", "mean best", "best cosine over mean", "rarity over mean"),
)
COLUMNS = (*_OF_BOTH, *(f"{side} {n}" for side in ("shorter", "longer") for n in _OF_A_SIDE))
_TRIED_A_UNIT = 2
_LEAST_MERIT, _GAP = 1.0, 0.7


class Stretched(NamedTuple):
    """One side of a stretch."""

    units: Units
    copied: NDArray[np.bool_]
    """Whether each of its words is in a run that the other side has too."""


class Counterparts(NamedTuple):
    cells: NDArray[np.intp]
    """Rows of a unit of the text and one of the source."""
    rows: NDArray[np.float32]


def counterparts(
    text: Stretched, source: Stretched, embedder: Embedder, translated: bool
) -> Counterparts:
    """Each unit's likeliest few. Their rows put the shorter side first, whichever it is."""
    if len(text.copied) > len(source.copied):
        cells, rows = counterparts(source, text, embedder, translated)
        return Counterparts(cells[:, ::-1], rows)
    ours, theirs = _Side(text), _Side(source)
    kinship = kinship_of(ours.text, ours.words, theirs.text, theirs.words, embedder.words)
    echoes = ours.echoes(kinship, theirs), theirs.echoes(kinship.T, ours)
    cosines, likeness = ours.vectors @ theirs.vectors.T, ours.points @ theirs.points.T
    standing = deviations(likeness + (echoes[0] + echoes[1].T) / 3)
    merits = standing + (likeness - likeness.mean()) * 2
    before, after = _chains(merits), _chains(merits[::-1, ::-1].copy())[::-1, ::-1]
    padded = np.pad(merits, 1, constant_values=-1)
    diagonals = padded[:-2, :-2], padded[2:, 2:]
    promise = (
        merits + 0.2 * np.minimum(np.minimum(before, after), 4) + 0.15 * np.maximum(*diagonals)
    )
    both = {
        "meanings": embedder.meanings,
        "translated": translated,
        "ratio": len(ours.words) / len(theirs.words),
        "cosine": cosines,
        "likeness": likeness,
        "deviations": standing,
        "same words": ours.bags.cosines(theirs.bags),
        "merit": merits,
        "merit over the best": merits - merits.max(),
        "chain before": before,
        "chain after": after,
        "weaker chain": np.minimum(before, after),
        "in order": before + merits + after - (before + merits + after).max(),
        "better diagonal": np.maximum(*diagonals),
        "worse diagonal": np.minimum(*diagonals),
        "mean cosine": cosines.mean(),
        "displacement": abs(ours.middles[:, None] - theirs.middles),
    }
    sides = (
        ours.measures(theirs, merits, cosines, echoes[0], kinship),
        theirs.measures(ours, merits.T, cosines.T, echoes[1], kinship.T),
    )
    tried = _among_the_best(promise) | _among_the_best(promise.T).T
    tables = [
        *(both[name] for name in _OF_BOTH),
        *(sides[0][name] for name in _OF_A_SIDE),
        *(np.transpose(sides[1][name]) for name in _OF_A_SIDE),
    ]
    rows = np.empty((len(tables), *tried.shape), np.float32)
    for row, table in zip(rows, tables, strict=True):
        row[:] = table
    return Counterparts(np.argwhere(tried), rows[:, tried].T)


class _Side:
    def __init__(self, side: Stretched) -> None:
        units, self._copied = side
        self.text, self.words = units.text, np.arange(units.bounds[0], units.bounds[-1])
        self._starts, self._sizes = units.bounds[:-1] - units.bounds[0], np.diff(units.bounds)
        self.middles = (self._starts + self._sizes / 2) / len(self.words)
        self._weights = self.text.weights[self.words]
        self._masses = np.add.reduceat(self._weights, self._starts)[:, None] + 0.3
        self._pairs = np.append(hash_ngrams(self.text.stems[self.words], 2), np.uint64(0))
        self.bags = Bags.of([(units.text, units.bounds)])
        self.vectors = units.vectors.astype(np.float32)
        subject = np.float32(0.7) * self.vectors.sum(axis=0) / (len(units) + 3)
        self.points = normalise(self.vectors - subject)

    def echoes(self, kinship: Vectors, other: "_Side") -> Vectors:
        """For each pair of units, the share of ours that has words of like meaning in theirs."""
        return self._share(np.maximum.reduceat(kinship, other._starts, axis=1))

    def measures(
        self, other: "_Side", merits: Vectors, cosines: Vectors, echoes: Vectors, kinship: Vectors
    ) -> dict[str, NDArray[np.floating] | float]:
        """Each is for a pair of units, for a unit of ours, or for the whole side."""
        count, places = len(self._sizes), np.arange(len(self._sizes))
        copied = np.add.reduceat(self._copied, self._starts, dtype=np.float32) / self._sizes
        best = merits.max(axis=1)
        near, copies = (_around(each) for each in (best, copied))
        beside = np.pad(merits, ((0, 0), (1, 1)), constant_values=-1)
        chosen = merits.argmax(axis=1)[:, None]
        far = np.where(abs(np.arange(merits.shape[1]) - chosen) > 1, merits, -1).max(axis=1)
        paired = np.logical_or.reduceat(self._pairs[:, None] == other._pairs, other._starts, axis=1)
        joined = normalise(other.vectors[1:] + other.vectors[:-1])
        with_next = np.pad(self.vectors @ joined.T, ((0, 0), (1, 1)))
        rarity = self._masses[:, 0] / self._sizes
        of_a_unit = {
            "words": self._sizes,
            "from the edge": np.minimum(places, places[::-1]),
            "copied": copied,
            "copied around": copies[:, [1, 2, 4, 5]].max(axis=1),
            "echo anywhere": self._share(kinship.max(axis=1, keepdims=True))[:, 0],
            "better neighbour": np.maximum(near[:, 2], near[:, 4]),
            "worse neighbour": np.minimum(near[:, 2], near[:, 4]),
            "before": near[:, :3].mean(axis=1),
            "after": near[:, 4:].mean(axis=1),
            "best cosine over mean": cosines.max(axis=1) - cosines.max(axis=1).mean(),
            "rarity over mean": rarity - rarity.mean(),
        }
        return {name: values[:, None] for name, values in of_a_unit.items()} | {
            "units": count,
            "copied in all": self._copied.mean(),
            "mean best": best.mean(),
            "echo": echoes,
            "echo over mean": echoes - echoes.mean(axis=1, keepdims=True),
            "exact": self._share(np.logical_or.reduceat(kinship == 1, other._starts, axis=1)),
            "pairs": np.add.reduceat(paired, self._starts, dtype="f4") / self._sizes[:, None],
            "lead": _lead(merits),
            "lead on the far": merits - far[:, None],
            "beside": np.maximum(beside[:, :-2], beside[:, 2:]),
            "cosine lead": _lead(cosines),
            "with a neighbour": np.maximum(with_next[:, :-1], with_next[:, 1:]) - cosines,
            "blurred": deviations(self.points @ blurred_units(other.points).T),
        }

    def _share(self, of_words: NDArray[np.float32] | NDArray[np.bool_]) -> Vectors:
        totals = np.add.reduceat(of_words * self._weights[:, None], self._starts)
        return np.asarray(totals / self._masses, np.float32)


def _around(values: NDArray[np.floating]) -> NDArray[np.floating]:
    """Each value with the three on either side. Beyond the ends there is nothing."""
    return np.lib.stride_tricks.sliding_window_view(np.pad(values, 3), 7)


def _lead(table: Vectors) -> Vectors:
    """Of each cell over the best other one in its row."""
    ranked = np.sort(np.pad(table, ((0, 0), (1, 0))), axis=1)
    rivals = np.where(table >= ranked[:, -1:], ranked[:, -2:-1], ranked[:, -1:])
    return np.asarray(table - rivals, np.float32)


def _among_the_best(table: Vectors) -> NDArray[np.bool_]:
    least = np.sort(table, axis=1)[:, -_TRIED_A_UNIT:][:, :1]
    return np.asarray(table >= least)


@kernel
def _chains(merits: NDArray[np.float32]) -> NDArray[np.float32]:
    """For each cell, the best chain that leads up to it."""
    height, width = merits.shape
    sums, before = np.zeros((height + 1, width + 1), np.float32), np.empty_like(merits)
    for row in range(height):
        for column in range(width):
            aside = max(sums[row, column + 1], sums[row + 1, column]) - _GAP
            before[row, column] = max(sums[row, column], aside, 0.0)
            through = sums[row, column] + merits[row, column] - _LEAST_MERIT
            sums[row + 1, column + 1] = max(through, aside, 0.0)
    return before
