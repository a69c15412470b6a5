"""A network with one hidden layer, as plain arrays. It smooths over a forest's steps."""

from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from plagscope.runtime.kernels import kernel

QUANTILES = 31
_FURTHEST = 3.0
LEVELS = np.linspace(-_FURTHEST, _FURTHEST, QUANTILES, dtype=np.float32)
"""The normal deviates at which each column's quantiles are kept."""


@dataclass(frozen=True, eq=False)
class Perceptron:
    quantiles: NDArray[np.float32]
    """A row for each column. No input counts for more than the extremes that training met."""
    hidden: NDArray[np.float32]
    hidden_bias: NDArray[np.float32]
    output: NDArray[np.float32]
    output_bias: NDArray[np.float32]

    @classmethod
    def load(cls, path: Path) -> "Perceptron":
        with np.load(path) as arrays:
            return cls(**arrays)

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **asdict(self))

    def predict(self, rows: NDArray[np.float32]) -> NDArray[np.float32]:
        """Log odds."""
        hidden = as_deviates(rows, self.quantiles) @ self.hidden + self.hidden_bias
        return np.asarray(np.maximum(hidden, 0) @ self.output + self.output_bias, np.float32)


@kernel
def as_deviates(rows: NDArray[np.float32], quantiles: NDArray[np.float32]) -> NDArray[np.float32]:
    """Each value's place among its column's quantiles. Equal quantiles share their middle."""
    deviates = np.empty((len(rows), len(quantiles)), np.float32)
    for row in range(len(rows)):
        for column in range(len(quantiles)):
            own, value = quantiles[column], rows[row, column]
            below = reached = 0
            for quantile in own:
                below += quantile < value
                reached += quantile <= value
            place = (below + reached - 1) / 2
            if below == reached and 0 < below < len(own):
                place = below - 1 + (value - own[below - 1]) / (own[below] - own[below - 1])
            deviates[row, column] = (place / (len(own) - 1) * 2 - 1) * _FURTHEST
    return deviates
