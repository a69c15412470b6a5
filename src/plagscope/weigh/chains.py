"""The same points in the same order: chains of units that are more alike than usual."""

import numpy as np
from numpy.typing import NDArray

from plagscope.runtime.kernels import kernel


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


def best_chains(
    gains: NDArray[np.float32], gap: float, most: int
) -> list[tuple[float, int, int, int, int]]:
    """The best chains that share no unit, the best first."""
    gains, chains = gains.copy(), []
    for _ in range(most):
        chain = total, first, last, begin, stop = best_chain(gains, gap)
        if total <= 0:
            break
        chains.append(chain)
        gains[first:last] = gains[:, begin:stop] = -10
    return chains


@kernel
def concordance(partners: NDArray[np.intp]) -> int:
    """The pairs of units whose partners are in order, less those whose partners are not."""
    total = 0
    for later in range(len(partners)):
        for earlier in range(later):
            total += np.sign(partners[later] - partners[earlier])
    return total
