"""Feature values on fixed texts, kept beside a model to show whether its features have changed.

A forest refuses columns with other names, but cannot notice a new formula under an old name.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

_TEXTS = Path(__file__).with_name("probe_texts")
_NOISE = 1e-5
TOLERANCE = 1e-3
"""For a column's mean change, as a share of its mean size.

Processors round differently, and now and then that tips one row over a threshold.
"""

Tables = Mapping[str, tuple[Sequence[str], np.ndarray]]
"""For each kind of row, the names of its columns and some rows."""


def probe_text(name: str) -> str:
    return (_TEXTS / f"{name}.txt").read_text("utf-8")


@dataclass(frozen=True)
class Probe:
    path: Path
    tables: Callable[[], Tables]
    tolerance: float = TOLERANCE

    def record(self) -> None:
        """Only the recipe that has just fitted the model calls this."""
        # A column's values are alike, so they compress better side by side.
        tables = {k: np.asfortranarray(rows, np.float32) for k, (_, rows) in self.tables().items()}
        np.savez_compressed(self.path, **tables)

    def changed(self) -> list[str]:
        """The tables and columns that no longer have the recorded values."""
        with np.load(self.path) as saved:
            recorded = dict(saved)
        tables = self.tables()
        found = sorted(recorded.keys() - tables.keys())
        for name, (columns, new) in tables.items():
            old = recorded.get(name)
            if old is None or old.shape != new.shape:
                found.append(name)
                continue
            same = abs(new - old).mean(axis=0) <= self.tolerance * abs(old).mean(axis=0) + _NOISE
            found += [f"{name}: {columns[column]}" for column in np.flatnonzero(~same)]
        return found
