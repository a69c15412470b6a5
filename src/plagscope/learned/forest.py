"""Boosted trees as plain arrays, so that running them needs neither LightGBM nor a pickle."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plagscope.runtime.kernels import kernel


@dataclass(frozen=True, eq=False)
class Forest:
    """Complete binary trees: the children of node n are 2n + 1 and 2n + 2."""

    features: NDArray[np.uint8]
    thresholds: NDArray[np.float32]
    leaves: NDArray[np.float32]
    columns: tuple[str, ...]
    """The names of a row's columns, in order."""

    def __post_init__(self) -> None:
        if self.features.max(initial=0) >= len(self.columns):
            raise ValueError(f"the trees read more than the {len(self.columns)} named columns")

    @classmethod
    def from_lightgbm(cls, booster: Any, columns: Sequence[str]) -> "Forest":
        if booster.num_feature() != len(columns):
            raise ValueError(f"{len(columns)} names for {booster.num_feature()} columns")
        trees = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
        if booster.num_feature() > 256:
            raise ValueError("a forest can have 256 features at most")
        inner = 2 ** max(1, *map(_depth, trees)) - 1
        features = np.zeros((len(trees), inner), np.uint8)
        thresholds = np.full((len(trees), inner), np.inf, np.float32)
        leaves = np.zeros((len(trees), inner + 1), np.float32)
        pending = [(number, 0, tree) for number, tree in enumerate(trees)]
        while pending:
            number, place, node = pending.pop()
            if "leaf_value" in node:
                while place < inner:  # An infinite threshold sends every row to the left.
                    place = 2 * place + 1
                leaves[number, place - inner] = node["leaf_value"]
                continue
            features[number, place] = node["split_feature"]
            nearest = np.float32(node["threshold"])
            rounded_up = float(nearest) > node["threshold"]
            thresholds[number, place] = np.nextafter(nearest, -np.inf) if rounded_up else nearest
            pending.append((number, 2 * place + 1, node["left_child"]))
            pending.append((number, 2 * place + 2, node["right_child"]))
        return cls(features, thresholds, leaves, tuple(columns))

    @classmethod
    def load(cls, path: Path, columns: Sequence[str]) -> "Forest":
        """Refuses a forest that was fitted on other columns, or on these in another order."""
        with np.load(path) as arrays:
            stored = arrays["columns"].tolist() if "columns" in arrays else []
            for index, names in enumerate(zip_longest(stored, columns)):
                if names[0] != names[1]:
                    found, wanted = ("nothing" if name is None else repr(name) for name in names)
                    raise ValueError(
                        f"{path} was fitted on other columns: "
                        f"it names {found} as column {index}, where {wanted} is expected"
                    )
            return cls(arrays["features"], arrays["thresholds"], arrays["leaves"], tuple(columns))

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            features=self.features,
            thresholds=self.thresholds,
            leaves=self.leaves,
            columns=np.array(self.columns, np.str_),
        )

    def predict(self, rows: NDArray[np.float32]) -> NDArray[np.float32]:
        """The sum over the trees, before any link function."""
        rows = np.ascontiguousarray(rows, np.float32)
        # The kernel checks no bounds.
        if rows.ndim != 2 or rows.shape[1] != len(self.columns):
            raise ValueError(f"expected rows of {len(self.columns)} columns, not {rows.shape}")
        return _predict(rows, self.features, self.thresholds, self.leaves)


def _depth(node: dict[str, Any]) -> int:
    if "leaf_value" in node:
        return 0
    return 1 + max(_depth(node["left_child"]), _depth(node["right_child"]))


@kernel
def _predict(
    rows: NDArray[np.float32],
    features: NDArray[np.uint8],
    thresholds: NDArray[np.float32],
    leaves: NDArray[np.float32],
) -> NDArray[np.float32]:
    # A batch descends level by level without branches, so the processor overlaps its rows.
    # Unsigned indices spare the test for negative ones.
    batch = 64
    one = np.uint32(1)
    inner = np.uint32(features.shape[1])
    sums = np.zeros(len(rows), np.float32)
    places = np.empty(batch, np.uint32)
    for first in range(0, len(rows), batch):
        block, totals = rows[first : first + batch], sums[first : first + batch]
        for tree in range(len(features)):
            asked, limits, values = features[tree], thresholds[tree], leaves[tree]
            for row in range(len(block)):
                places[row] = one + (block[row, asked[0]] > limits[0])
            while places[0] < inner:
                for row in range(len(block)):
                    place = places[row]
                    places[row] = place + place + one + (block[row, asked[place]] > limits[place])
            for row in range(len(block)):
                totals[row] += values[places[row] - inner]
    return sums


def probability(log_odds: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(1 / (1 + np.exp(-log_odds)), np.float32)
