"""The trained detector of long passages: three forests over one text's contrasts with itself."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from plagscope.learned.forest import Forest
from plagscope.style.arrays import Ranges, logistic
from plagscope.style.background import UsualHabits
from plagscope.style.candidates import Signals, propose, select
from plagscope.style.contrast import Contrast
from plagscope.style.flags import Flag, Thresholds
from plagscope.style.kernels import Floats
from plagscope.style.passage_features import PASSAGE_COLUMNS, passage_features
from plagscope.style.sentence_features import EDGE_COLUMNS, INSIDE_COLUMNS, SentenceFeatures
from plagscope.style.streams import Streams
from plagscope.style.usage import MODELS


@dataclass(frozen=True)
class Proposer:
    """The first stage."""

    background: UsualHabits
    inside: Forest
    edge: Forest

    def signals(self, streams: Streams) -> Signals:
        return self._signals(SentenceFeatures(Contrast(streams, self.background)))

    def _signals(self, sentences: SentenceFeatures) -> Signals:
        starts, ends = map(self.edge.predict, sentences.edges())
        return Signals(self.inside.predict(sentences.inside()), starts, ends)

    def candidates(self, streams: Streams) -> tuple[Signals, Ranges, Floats]:
        """Scores along the text, rival passages, and the rows that describe those."""
        contrast = Contrast(streams, self.background)
        sentences = SentenceFeatures(contrast)
        signals = self._signals(sentences)
        ranges = propose(signals, streams.ruler)
        if not len(ranges.first):
            return signals, ranges, np.empty((0, 0), np.float32)
        return signals, ranges, passage_features(ranges, signals, contrast, sentences)


@dataclass(frozen=True)
class Detector:
    proposer: Proposer
    selector: Forest
    thresholds: Thresholds

    def detect(self, streams: Streams) -> tuple[Signals, list[Flag]]:
        signals, ranges, rows = self.proposer.candidates(streams)
        scores = logistic(self.selector.predict(rows)) if len(rows) else np.empty(0)
        threshold = self.thresholds.at(streams.ruler.total)
        return signals, select(ranges, scores, threshold)


@cache
def load(folder: Path = MODELS) -> Detector:
    inside = Forest.load(folder / "inside.npz", INSIDE_COLUMNS)
    edge = Forest.load(folder / "edge.npz", EDGE_COLUMNS)
    selector = Forest.load(folder / "selector.npz", PASSAGE_COLUMNS)
    proposer = Proposer(UsualHabits.load(folder / "background.npz"), inside, edge)
    thresholds = Thresholds.load(folder / "thresholds.json")
    return Detector(proposer, selector, thresholds)
