"""Runs of sentences that stand apart, and the score that they need."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np


class Flag(NamedTuple):
    first: int
    stop: int
    score: float


def joined(flags: Iterable[Flag]) -> list[Flag]:
    """In text order; those that touch or overlap become one."""
    kept: list[Flag] = []
    for flag in sorted(flags):
        if kept and kept[-1].stop >= flag.first:
            last = kept.pop()
            flag = Flag(last.first, max(last.stop, flag.stop), max(last.score, flag.score))
        kept.append(flag)
    return kept


@dataclass(frozen=True)
class Thresholds:
    """The score that is needed, at a few lengths of text; between them it is interpolated."""

    words: list[int]
    scores: list[float]

    def at(self, words: int) -> float:
        return float(np.interp(np.log(words), np.log(self.words), self.scores))

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self)) + "\n")

    @classmethod
    def load(cls, path: Path) -> "Thresholds":
        return cls(**json.loads(path.read_bytes()))
