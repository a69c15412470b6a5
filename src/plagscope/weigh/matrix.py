"""How each unit of one stretch of text compares with each of another, and what that suggests."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.learned.token_table import normalise
from plagscope.weigh.bags import Bags
from plagscope.weigh.chains import best_chain, best_chains
from plagscope.weigh.control import Control, Placed, first_score, usual_likeness
from plagscope.weigh.sheets import Vectors, cell_odds

GAP, WIDE_GAP = 0.5, 0.25
# In shares of what is usual: how near to it a pair of units must come to gain, and the most gain.
_ALLOWANCE, _MOST_GAIN = 0.5, 0.9
_LEAST_USUAL = 0.2
# In deviations: what a pair of units must reach to gain, and the most that it can gain.
_LEAST_DEVIATIONS, _MOST_DEVIATIONS = 1.05, 3.5
_WHOLE_UNITS, _MARGIN_UNITS = 160, 25
_LEAST_CHAIN, _LEAST_WIDE_CHAIN, _LEAST_BLURRED_CHAIN = 0.6, 0.7, 1.3
_WIDEST_RATIO = 3.5


class Box(NamedTuple):
    """Half-open unit numbers on both sides."""

    first: int
    last: int
    source_first: int
    source_last: int

    @property
    def rows(self) -> slice:
        return slice(self.first, self.last)

    @property
    def columns(self) -> slice:
        return slice(self.source_first, self.source_last)

    @property
    def turned(self) -> "Box":
        return Box(self.source_first, self.source_last, self.first, self.last)

    def holds(self, other: "Box") -> bool:
        return (
            self.first <= other.first
            and other.last <= self.last
            and self.source_first <= other.source_first
            and other.source_last <= self.source_last
        )


class Views(NamedTuple):
    """What each pair of units adds to a chain, reckoned in several ways."""

    control: Vectors
    """Beyond what the control's texts have with the two units."""
    reworded: Vectors
    """The same, less what their shared words explain."""
    decoys: Vectors
    """Beyond what each has with the other text's other units, which needs no control."""
    blurred: Vectors
    """The same with a unit's neighbours added, as a rewrite often condenses."""


def surroundings(box: Box, units: int, source_units: int) -> Box:
    """All of a text of an essay's length; of a longer one, what lies near the box."""

    def around(first: int, last: int, count: int) -> tuple[int, int]:
        margin = count if count <= _WHOLE_UNITS else _MARGIN_UNITS
        return max(0, first - margin), min(count, last + margin)

    return Box(*around(*box[:2], units), *around(*box[2:], source_units))


class Side:
    """One text's part of a matrix, against the sheets that are kin of neither text."""

    def __init__(self, placed: Placed, rows: slice, others: NDArray[np.bool_]) -> None:
        self.placed, self.rows, self.units = placed, rows, placed.units.part(rows)
        self.words = slice(*self.units.bounds[[0, -1]].tolist())
        self.vectors = self.units.vectors.astype(np.float32)
        self.gists, self.points = placed.gists[rows], placed.points[rows]
        nearest = placed.nearest[rows][:, others]
        self.usual, self.rival = usual_likeness(nearest), nearest.max(axis=1, initial=0)
        self.reach = np.sort(placed.reach[others])[::-1]
        self.holders = placed.holders[self.words][:, others].sum(axis=1)
        self.pair_holders = placed.pair_holders[self.words][:, others].sum(axis=1)


class SimilarityMatrix:
    def __init__(self, text: Placed, source: Placed, extent: Box, control: Control) -> None:
        self.extent, self.control, self.others = extent, control, control.others(text, source)
        self.sides = ours, theirs = (
            Side(text, extent.rows, self.others),
            Side(source, extent.columns, self.others),
        )
        self.likeness: Vectors = ours.points @ theirs.points.T
        self.cosines: Vectors = ours.vectors @ theirs.vectors.T
        bags = (Bags.of([(side.units.text, side.units.bounds)]) for side in self.sides)
        self.same_words = Bags.cosines(*bags)
        usual = (ours.usual[:, None] + theirs.usual) / 2
        self.excess: Vectors = (self.likeness - usual) / np.float32(max(usual.mean(), _LEAST_USUAL))
        self.odds = cell_odds(self.likeness - usual, self.same_words)
        gists = normalise(ours.gists.copy()), normalise(theirs.gists.copy())
        blurred = gists[0] @ blurred_units(gists[1]).T, blurred_units(gists[0]) @ gists[1].T
        self.views = Views(
            np.minimum(self.excess + np.float32(_ALLOWANCE), np.float32(_MOST_GAIN)),
            (np.log(self.odds) + 1) / 4,
            _gains(self.cosines),
            2 * _gains(np.maximum(*blurred)),
        )

    @cached_property
    def chains(self) -> list[tuple[float, int, int, int, int]]:
        return best_chains(self.views.control, GAP, 4 + max(self.likeness.shape) // 40)

    @cached_property
    def first_score(self) -> float:
        return first_score(
            *(side.placed.sheets_in(side.rows.start, side.rows.stop) for side in self.sides)
        )

    def cells(self, box: Box) -> tuple[slice, slice]:
        """Where the box lies in these tables."""
        top, left = self.extent.first, self.extent.source_first
        rows = slice(box.first - top, box.last - top)
        return rows, slice(box.source_first - left, box.source_last - left)

    def proposals(self) -> list[Box]:
        """Chains, what the best enclose, and the whole, as a rewrite may reorder its points."""
        chains = [chain[1:] for chain in self.chains if chain[0] >= _LEAST_CHAIN]
        for count in range(2, min(len(chains), 3) + 1):
            lows, highs = np.min(chains[:count], 0).tolist(), np.max(chains[:count], 0).tolist()
            chains.append((lows[0], highs[1], lows[2], highs[3]))
        wide = [best_chain(view, WIDE_GAP) for view in self.views[:3]]
        chains += [chain[1:] for chain in wide if chain[0] >= _LEAST_WIDE_CHAIN]
        blurred = best_chains(self.views.blurred, GAP, 2)
        chains += [chain[1:] for chain in blurred if chain[0] >= _LEAST_BLURRED_CHAIN]
        height, width = self.likeness.shape
        if chains and max(height, width) <= _WIDEST_RATIO * min(height, width):
            chains.append((0, height, 0, width))
        top, left = self.extent.first, self.extent.source_first
        return [
            Box(a + top, b + top, c + left, d + left)
            for a, b, c, d in dict.fromkeys(chains)
            if min(b - a, d - c) > 1
        ]


def blurred_units(vectors: Vectors) -> Vectors:
    blurred = vectors.copy()
    blurred[1:] += vectors[:-1] / 2
    blurred[:-1] += vectors[1:] / 2
    return normalise(blurred)


def deviations(cosines: NDArray[np.float32]) -> NDArray[np.float32]:
    """How far two units exceed what each has with the other text's other units."""
    centred = cosines - cosines.mean()
    height, width = centred.shape
    centred -= centred.sum(axis=1, keepdims=True) / (width + 3) + centred.sum(axis=0) / (height + 3)
    return np.asarray(centred / np.sqrt(((centred**2).sum() + 0.2) / (centred.size + 20)), "f4")


def _gains(cosines: NDArray[np.float32]) -> NDArray[np.float32]:
    """On about the scale of the other views."""
    gains = np.minimum(deviations(cosines) - _LEAST_DEVIATIONS, _MOST_DEVIATIONS) / 4
    return np.asarray(gains, np.float32)
