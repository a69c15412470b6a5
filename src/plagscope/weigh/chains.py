"""The same points in the same order: chains of units that are more alike than usual."""

import numpy as np
from numpy.typing import NDArray

from plagscope.runtime.kernels import kernel

# The chances that a chain goes on to the next unit on both sides, on one side, or skips a unit.
_ONWARD, _SHARING, _SKIPPING = 0.4, 0.06, 0.3
_LARGEST = 1e140


@kernel
def best_chain(gains: NDArray[np.float32], gap: float) -> tuple[float, int, int, int, int]:
    """The best local alignment's sum, and its half-open rows and columns.

    A unit may be skipped at the cost `gap`, or share its neighbour's partner for half the gain.
    """
    height, width = gains.shape
    sums = np.zeros((2, width + 1), np.float32)
    origins = np.zeros((2, width + 1, 2), np.int64)
    best, first, last, begin, stop = 0.0, 0, 0, 0, 0
    for row in range(height):
        here, above = row & 1, 1 - (row & 1)
        for column in range(width):
            gain = gains[row, column]
            total, start, source_start = float(gain), row, column
            if sums[above, column] > 0:
                total += sums[above, column]
                start, source_start = origins[above, column, 0], origins[above, column, 1]
            aside = max(-gap, (gain - gap) / 2)
            for line, place in ((above, column + 1), (here, column)):
                if sums[line, place] > 0 and sums[line, place] + aside > total:
                    total = sums[line, place] + aside
                    start, source_start = origins[line, place, 0], origins[line, place, 1]
            sums[here, column + 1] = max(total, 0.0)
            origins[here, column + 1, 0], origins[here, column + 1, 1] = start, source_start
            if total > best:
                best, first, last, begin, stop = total, start, row + 1, source_start, column + 1
    return best, first, last, begin, stop


@kernel
def chain_odds(cells: NDArray[np.float32], starts: NDArray[np.int64]) -> NDArray[np.float64]:
    """For the columns from each of `starts` to the next, the log odds of all chains together.

    This is the forward algorithm of a pair HMM, with chains that begin and end anywhere. Their
    ends are averaged as squares, so that one short chain can lift the whole.
    """
    totals = np.zeros(len(starts) - 1)
    for sheet in range(len(totals)):
        width = starts[sheet + 1] - starts[sheet]
        ending, passing = np.zeros(width), np.zeros(width)
        total = 0.0
        for row in range(len(cells)):
            corner = left = left_passing = 0.0
            for column in range(width):
                before = 1 + _ONWARD * corner + _SHARING * (ending[column] + left)
                left = min(cells[row, starts[sheet] + column] * before, _LARGEST)
                corner = passing[column]
                left_passing = left + _SKIPPING * (corner + left_passing)
                ending[column], passing[column] = left, left_passing
                total += left * left
        totals[sheet] = np.log(total / (len(cells) * width) + 1e-9) / 2
    return totals


@kernel
def best_chains(
    gains: NDArray[np.float32], gap: float, most: int
) -> list[tuple[float, int, int, int, int]]:
    """The best chains that share no unit, the best first."""
    gains, chains = gains.copy(), []
    for _ in range(most):
        chain = best_chain(gains, gap)
        total, first, last, begin, stop = chain
        if total <= 0:
            break
        chains.append(chain)
        for row in range(gains.shape[0]):
            for column in range(gains.shape[1]):
                if first <= row < last or begin <= column < stop:
                    gains[row, column] = -10
    return chains


@kernel
def concordance(partners: NDArray[np.intp]) -> int:
    """The pairs of units whose partners are in order, less those whose partners are not."""
    total = 0
    for later in range(len(partners)):
        for earlier in range(later):
            total += np.sign(partners[later] - partners[earlier])
    return total
