"""The aligner's learned parts."""

from dataclasses import dataclass, fields
from pathlib import Path

from plagscope.align import bound, edges, evidence
from plagscope.learned.forest import Forest

SHIPPED = Path(__file__).parent / "data"
ONE_LANGUAGE, TRANSLATION = "one-language", "translation"


@dataclass(frozen=True, eq=False)
class Forests:
    belongs: Forest
    """Whether a sentence near a box is part of the passage."""
    real: Forest
    """Whether a box shows reuse at all."""
    fit: Forest
    """How well a box coincides with the passage."""
    cut: Forest
    """Whether the passage ends between two words."""

    @classmethod
    def load(cls, folder: Path) -> "Forests":
        return cls(
            belongs=Forest.load(folder / "belongs.npz", evidence.COLUMNS),
            real=Forest.load(folder / "real.npz", bound.COLUMNS),
            fit=Forest.load(folder / "fit.npz", bound.COLUMNS),
            cut=Forest.load(folder / "cut.npz", edges.COLUMNS),
        )

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for part in fields(self):
            getattr(self, part.name).save(folder / f"{part.name}.npz")
