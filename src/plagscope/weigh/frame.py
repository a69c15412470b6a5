"""How each unit of one stretch of text compares with each of another, and what that suggests."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.learned.token_table import normalise
from plagscope.weigh.background import Background, Placed, Vectors
from plagscope.weigh.chains import best_chain, best_chains

GAP, WIDE_GAP = 0.22, 0.1
# A pair of units gains if it comes this close to what is usual for the two.
_ALLOWANCE = 0.14
_MOST_GAIN = 0.35
_OWN_ALLOWANCE = 1.05
_WHOLE_UNITS, _MARGIN_UNITS = 160, 40
_LEAST_CHAIN, _LEAST_WIDE_CHAIN, _LEAST_BLURRED_CHAIN = 0.27, 0.4, 0.8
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

    def holds(self, other: "Box") -> bool:
        return (
            self.first <= other.first
            and other.last <= self.last
            and self.source_first <= other.source_first
            and other.source_last <= self.source_last
        )


class Views(NamedTuple):
    """What each pair of units adds to a chain, reckoned in several ways."""

    background: Vectors
    pair: Vectors
    blurred: Vectors
    """Against a source's unit together with its neighbours, as a rewrite often condenses."""
    blurred_gists: Vectors


def surroundings(box: Box, units: int, source_units: int) -> Box:
    """All of a text of an essay's length; of a longer one, what lies near the box."""

    def around(first: int, last: int, count: int) -> tuple[int, int]:
        margin = count if count <= _WHOLE_UNITS else _MARGIN_UNITS
        return max(0, first - margin), min(count, last + margin)

    return Box(*around(*box[:2], units), *around(*box[2:], source_units))


class Frame:
    def __init__(self, text: Placed, source: Placed, extent: Box, background: Background) -> None:
        self.text, self.source, self.extent, self.background = text, source, extent, background
        self.others = background.others(text, source)
        rows, columns = extent.rows, extent.columns
        self.likeness: NDArray[np.float32] = text.points[rows] @ source.points[columns].T
        self.excess = self.likeness - (text.usual[rows, None] + source.usual[columns]) / 2
        self.gains = np.minimum(self.excess + np.float32(_ALLOWANCE), np.float32(_MOST_GAIN))
        ours = text.units.vectors[rows].astype(np.float32)
        theirs = source.units.vectors[columns].astype(np.float32)
        self.cosines: Vectors = ours @ theirs.T
        gists = normalise(text.gists[rows].copy()), normalise(source.gists[columns].copy())
        self.views = Views(
            self.gains,
            _within_the_pair(self.cosines),
            2 * _within_the_pair(ours @ blurred_units(theirs).T),
            2 * _within_the_pair(gists[0] @ blurred_units(gists[1]).T),
        )

    @cached_property
    def chains(self) -> list[tuple[float, int, int, int, int]]:
        return best_chains(self.gains, GAP, 4 + len(self.gains) // 40)

    def cells(self, box: Box) -> tuple[slice, slice]:
        """Where the box lies in this frame's tables."""
        top, left = self.extent.first, self.extent.source_first
        rows = slice(box.first - top, box.last - top)
        return rows, slice(box.source_first - left, box.source_last - left)

    def proposals(self) -> list[Box]:
        """Chains, what the two best enclose, and the whole, as a rewrite may reorder its points."""
        chains = [chain[1:] for chain in self.chains if chain[0] >= _LEAST_CHAIN]
        if len(chains) > 1:
            one, two = chains[:2]
            lows, highs = np.minimum(one, two).tolist(), np.maximum(one, two).tolist()
            chains.append((lows[0], highs[1], lows[2], highs[3]))
        wide = [best_chain(view, WIDE_GAP) for view in (self.gains, self.views.pair)]
        chains += [chain[1:] for chain in wide if chain[0] >= _LEAST_WIDE_CHAIN]
        blurred = best_chains(self.views.blurred, WIDE_GAP, 2)
        chains += [chain[1:] for chain in blurred if chain[0] >= _LEAST_BLURRED_CHAIN]
        height, width = self.gains.shape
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


def _within_the_pair(cosines: NDArray[np.float32]) -> NDArray[np.float32]:
    """Gains by how far two units exceed what each has with the other text's other units."""
    centred = cosines - cosines.mean()
    height, width = centred.shape
    centred -= centred.sum(axis=1, keepdims=True) / (width + 3) + centred.sum(axis=0) / (height + 3)
    deviations = centred / np.sqrt(((centred**2).sum() + 0.2) / (centred.size + 20))
    return np.asarray(np.minimum(0.1 * (deviations - _OWN_ALLOWANCE), _MOST_GAIN), np.float32)
