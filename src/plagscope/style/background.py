"""What ordinary English or an ordinary essay looks like, as numbers for hashed tokens."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from plagscope.style.kernels import Floats

_STEPS_PER_NAT = 6


@dataclass(frozen=True)
class UsualHabits:
    priors: dict[str, Floats]
    """For each stream and token: its rate per word, and how evenly texts use it (a gamma shape)."""
    rows: dict[str, NDArray[np.int16]]
    """For each stream and token: its row in `vectors`, or 0."""
    vectors: Floats
    """Token vectors whose mean over a passage varies much between texts and little within one."""
    centre: Floats
    """That mean for the average text."""

    def save(self, path: Path) -> None:
        scale = np.abs(self.vectors).max(axis=1, keepdims=True) / 127 + 1e-12
        arrays = {
            "vectors": np.round(self.vectors / scale).astype(np.int8),
            "scale": scale,
            "centre": self.centre,
        }
        for name, prior in self.priors.items():
            arrays[f"prior_{name}"] = np.round(np.log(prior) * _STEPS_PER_NAT).astype(np.int8)
        for name, rows in self.rows.items():
            arrays[f"rows_{name}"] = rows
        np.savez_compressed(path, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path) -> "UsualHabits":
        with np.load(path) as saved:
            names = [key.removeprefix("prior_") for key in saved if key.startswith("prior_")]
            return cls(
                {
                    name: np.exp(saved[f"prior_{name}"].astype(np.float32) / _STEPS_PER_NAT)
                    for name in names
                },
                {name: saved[f"rows_{name}"] for name in names if f"rows_{name}" in saved},
                saved["vectors"] * saved["scale"],
                saved["centre"],
            )
