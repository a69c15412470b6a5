"""Deciding which passages of a pair share an origin."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from plagscope.align.passages import Passage
from plagscope.learned.forest import Forest
from plagscope.text.analysis import AnalysedText
from plagscope.weigh import candidates, partners
from plagscope.weigh.background import Background
from plagscope.weigh.candidates import Candidates
from plagscope.weigh.units import Reader

SHIPPED = Path(__file__).parent / "data"
ENCODER, WORD_VECTORS = "encoder", "word-vectors"
_NEARBY_WORDS = 20
_SHORTEST_REMAINDER = 8
_LONG_PASSAGE, _OVERRULED = 100, -1.5


@dataclass(frozen=True, eq=False)
class WeighingForests:
    real: Forest
    """Whether a candidate shows reuse."""
    linked: Forest
    """Whether a unit of a stretch has a counterpart."""

    @classmethod
    def load(cls, folder: Path) -> "WeighingForests":
        return cls(
            Forest.load(folder / "real.npz", candidates.COLUMNS),
            Forest.load(folder / "linked.npz", partners.COLUMNS),
        )

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.real.save(folder / "real.npz")
        self.linked.save(folder / "linked.npz")


class Weigher(NamedTuple):
    reader: Reader
    forests: WeighingForests
    """Fitted to that reader's vectors."""

    def accepted(
        self,
        found: Candidates,
        aligned: int,
        sure: Sequence[Passage],
        doubt: float,
        alone: bool = False,
    ) -> list[Passage]:
        """`sure`, and what the likely candidates add to it.

        The first `aligned` candidates are the aligner's, which go first as it ends them better.
        A source that is `alone` has no background, so there a long passage of the aligner's falls
        only to a clear objection.
        """
        log_odds = self.forests.real.predict(found.rows) - np.float32(doubt)
        for number, passage in enumerate(found.passages[:aligned] if alone else ()):
            is_long = passage.last - passage.first >= _LONG_PASSAGE
            if is_long and _OVERRULED < log_odds[number] < 0 <= passage.log_odds - doubt:
                log_odds[number] = passage.log_odds - doubt
        likely = np.flatnonzero(log_odds >= 0)
        kept = list(sure)
        for number in likely[np.lexsort((-log_odds[likely], likely >= aligned))].tolist():
            passage = found.passages[number]._replace(log_odds=float(log_odds[number]))
            kept += _remainders(passage, kept)
        return kept


def near(text: AnalysedText, ranges: Iterable[slice]) -> AnalysedText:
    """Only those sentences that stand near these ranges of words."""
    kept = np.zeros(len(text), np.bool_)
    for words in ranges:
        part = text.part(words.start - _NEARBY_WORDS, words.stop + _NEARBY_WORDS)
        kept[text.place_of(part) :][: len(part)] = True
    return text.without(~kept)


def near_miss_candidates(
    text: AnalysedText, source: AnalysedText, passage: Passage, reader: Reader
) -> Candidates:
    """Reads only the passage's surroundings, which are their own background."""
    ours = reader.read(near(text, [passage.words]))
    theirs = reader.read(near(source, [passage.source_words]))
    background = Background({0: theirs})
    sides = background.place(ours), background.place(theirs, 0)
    return candidates.candidates(
        (text, source), *sides, [passage], (), background, reader.words, excerpted=True
    )


def _remainders(passage: Passage, taken: Sequence[Passage]) -> list[Passage]:
    left, start = [], passage.first
    for other in sorted(p for p in taken if p.first < passage.last and passage.first < p.last):
        left.append(passage._replace(first=start, last=other.first))
        start = max(start, other.last)
    left.append(passage._replace(first=start))
    return [p for p in left if p == passage or p.last - p.first >= _SHORTEST_REMAINDER]
