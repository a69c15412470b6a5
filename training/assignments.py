"""Honest essays on one question, and rewrites of some. The planted cases are never read here."""

import csv
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from plagscope.model import Span
from plagscope.pan.files import read_text
from plagscope.text.analysis import analyse
from training.bags import bags
from training.corpora import corpus
from training.folds import FOLDS

REWRITES = Path(__file__).with_name("rewrites")
WORLD_LANGUAGES = ("german", "portuguese", "spanish")
"""One for each fold, so that a fold's models have not met its language."""
_DIPPER_QUESTIONS = 15


class Part(NamedTuple):
    text: str
    of: Span | None
    """What it renders of the original. None for the writer's own words."""


@dataclass(frozen=True)
class Rewrite:
    original: int
    manner: str
    parts: tuple[Part, ...]


@dataclass(frozen=True)
class Assignment:
    name: str
    fold: int
    essays: tuple[str, ...]
    rewrites: tuple[Rewrite, ...]
    rings: tuple[Rewrite, ...] = ()
    """Further rewrites, several of each of a few essays."""


@cache
def class_folds() -> dict[str, int]:
    """Classes that answered one question in different terms share a fold."""
    with (corpus("classes") / "planted.csv").open(encoding="utf-8") as file:
        questions = {r["class"]: r["class"].partition("-term")[0] for r in csv.DictReader(file)}
    order = sorted(set(questions.values()))
    return {name: order.index(question) % FOLDS for name, question in sorted(questions.items())}


def world_fold(name: str) -> int:
    return WORLD_LANGUAGES.index(name.partition("-")[0])


@cache
def classes() -> list[Assignment]:
    listings = sorted(REWRITES.glob("*.jsonl"))
    return [_assignment("classes", each, class_folds()[each.stem]) for each in listings]


@cache
def world_classes() -> list[Assignment]:
    listings = sorted(REWRITES.glob("world/*.jsonl"))
    return [_assignment("world-classes", each, world_fold(each.stem)) for each in listings]


def _assignment(corpus_name: str, listing: Path, fold: int) -> Assignment:
    paths = sorted((corpus(corpus_name) / listing.stem / "essays").iterdir())
    names = [path.name for path in paths]

    def rewrites(file: Path) -> tuple[Rewrite, ...]:
        lines = file.read_text("utf-8").splitlines() if file.exists() else []
        return tuple(
            Rewrite(
                names.index(record["essay"]),
                record["manner"],
                tuple(Part(p["text"], p["of"] and Span(*p["of"])) for p in record["parts"]),
            )
            for record in map(json.loads, lines)
        )

    essays, rings = tuple(map(read_text, paths)), rewrites(REWRITES / "rings" / listing.name)
    return Assignment(listing.stem, fold, essays, rewrites(listing), rings)


@cache
def dipper() -> list[Assignment]:
    """The corpus does not name its questions, so its essays are grouped by their words."""
    folder = corpus("dipper-rewrites")
    paths = sorted((folder / "originals").iterdir())
    originals = [read_text(path) for path in paths]
    tree = linkage(bags([analyse(text) for text in originals]).toarray(), "ward")
    questions = fcluster(tree, _DIPPER_QUESTIONS, "maxclust")
    found = []
    for question in np.unique(questions).tolist():
        own = np.flatnonzero(questions == question).tolist()
        rewrites = tuple(
            Rewrite(place, "dipper", (Part(rewritten, Span(0, len(originals[number]))),))
            for place, number in enumerate(own)
            for rewritten in [read_text(folder / "rewrites" / paths[number].name)]
        )
        essays = tuple(originals[number] for number in own)
        found.append(Assignment(f"dipper-{question}", question % FOLDS, essays, rewrites))
    return found
