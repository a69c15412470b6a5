"""The trained essay detector: whether a text has insertions, and then which sentences."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from plagscope.style.arrays import Reals, logistic
from plagscope.style.background import UsualHabits
from plagscope.style.candidates import Signals
from plagscope.style.essay.features import Sentences, sentences_of
from plagscope.style.essay.network import Network
from plagscope.style.flags import Flag, Thresholds
from plagscope.style.manner import Manner
from plagscope.style.usage import MODELS

_LEAST_CHANCE = 0.4
_LEAST_PEAK = (65, 130), (_LEAST_CHANCE, 0.85)
"""In texts of so many sentences, the chance that a flag's likeliest sentence needs."""


@dataclass(frozen=True)
class Suspicion:
    chances: Reals
    """That each sentence is inserted, if any is."""
    alarm: float
    """The log odds that any is, plus twice the log of how many would then be.

    An alarm that would lead to one sentence is worth less of the few false ones allowed.
    """

    def flags(self, threshold: float) -> list[Flag]:
        if self.alarm < threshold:
            return []
        edges = np.flatnonzero(np.diff(np.r_[0, self.chances >= _LEAST_CHANCE, 0])).tolist()
        # The more sentences there are, the more of them look a little odd by chance.
        peak = np.interp(len(self.chances), *_LEAST_PEAK)
        return [
            Flag(first, stop, float(self.chances[first:stop].mean()))
            for first, stop in zip(edges[::2], edges[1::2], strict=True)
            if self.chances[first:stop].max() >= peak
        ]

    def unusual(self, threshold: float) -> Reals:
        """Heights for the curve. Without an alarm they stay below a half."""
        return self.chances * logistic(np.array(self.alarm - threshold))


@dataclass(frozen=True)
class EssayDetector:
    background: UsualHabits
    networks: tuple[Network, ...]
    thresholds: Thresholds

    def examine(self, manner: Manner, signals: Signals) -> Suspicion:
        return suspicion(self.networks, sentences_of(manner, self.background, signals))


def suspicion(networks: tuple[Network, ...], sentences: Sentences) -> Suspicion:
    own, alarms = zip(*(network.predict(sentences) for network in networks), strict=True)
    chances = logistic(np.mean(own, axis=0, dtype=np.float64))
    return Suspicion(chances, float(np.mean(alarms) + 2 * np.log(chances.sum())))


@cache
def load(folder: Path = MODELS) -> EssayDetector:
    return EssayDetector(
        UsualHabits.load(folder / "students.npz"),
        tuple(map(Network.load, sorted(folder.glob("network-*.npz")))),
        Thresholds.load(folder / "alarms.json"),
    )
