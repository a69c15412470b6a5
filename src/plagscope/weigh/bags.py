"""The stems of each unit, and how far two units are made of the same."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.runtime.kernels import kernel
from plagscope.text.analysis import AnalysedText


class Bags(NamedTuple):
    """An entry for each stem of each unit, sorted by stem."""

    stems: NDArray[np.uint64]
    units: NDArray[np.int64]
    values: NDArray[np.float32]
    size: int

    @classmethod
    def of(cls, parts: Sequence[tuple[AnalysedText, NDArray[np.int32]]]) -> "Bags":
        """Each part is a text with the bounds of some units. They are numbered through."""
        sizes = np.concatenate([np.diff(bounds) for _, bounds in parts])
        stems = np.concatenate([text.stems[bounds[0] : bounds[-1]] for text, bounds in parts])
        weights = np.concatenate([text.weights[bounds[0] : bounds[-1]] for text, bounds in parts])
        order = np.argsort(stems, kind="stable")
        stems, units = stems[order], np.repeat(np.arange(len(sizes)), sizes)[order]
        new = np.append(True, (stems[1:] != stems[:-1]) | (units[1:] != units[:-1]))
        stems, units, weights = stems[new], units[new], weights[order][new]
        values = np.sqrt(weights / (np.bincount(units, weights)[units] + 0.5))
        return cls(stems, units, values.astype(np.float32), len(sizes))

    def cosines(self, other: "Bags") -> NDArray[np.float32]:
        cosines = np.zeros((self.size, other.size), np.float32)
        _add_products(cosines, *self[:3], *other[:3])
        return cosines


@kernel
def _add_products(
    cosines: NDArray[np.float32],
    stems: NDArray[np.uint64],
    units: NDArray[np.int64],
    values: NDArray[np.float32],
    other_stems: NDArray[np.uint64],
    other_units: NDArray[np.int64],
    other_values: NDArray[np.float32],
) -> None:
    first = 0
    for entry in range(len(stems)):
        while first < len(other_stems) and other_stems[first] < stems[entry]:
            first += 1
        other = first
        while other < len(other_stems) and other_stems[other] == stems[entry]:
            cosines[units[entry], other_units[other]] += values[entry] * other_values[other]
            other += 1
