"""The aligner's learned parts."""

import hashlib
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

from plagscope.align import bound, edges, evidence
from plagscope.learned.forest import Forest

MODELS = Path(__file__).parent / "data"
ONE_LANGUAGE, TRANSLATION = "one-language", "translation"


@dataclass(frozen=True, eq=False)
class Model:
    belongs: Forest
    """Whether a sentence near a box is part of the passage."""
    real: Forest
    """Whether a box shows reuse at all."""
    fit: Forest
    """How well a box coincides with the passage."""
    cut: Forest
    """Whether the passage ends between two words."""

    @classmethod
    def load(cls, folder: Path) -> "Model":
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


@cache
def shipped_model(name: str) -> Model:
    return Model.load(MODELS / name)


@cache
def signature() -> str:
    """Changes whenever a shipped model does."""
    digest = hashlib.sha256()
    for path in sorted(MODELS.glob("*/*.npz")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
