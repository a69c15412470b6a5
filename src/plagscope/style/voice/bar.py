"""How low a likeness must be to count as a difference, given how the rest of the class fares."""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np

from plagscope.style.arrays import Reals
from plagscope.style.usage import MODELS
from plagscope.style.voice.portrait import MEASURES

_HALF_SATURATION_WORDS = 1000
_MOST_TELLING_WORDS = (800, 1600)
"""Of the essay and of earlier work. Longer texts were no liker, so no more is asked of them."""
_OWN_SPREAD = 1.2
_PRIOR_AUTHORS = 2
_MOST_STRANGERS = 0.5
_RISE = 0.4
_TAIL_SLOPE = 1.4
"""With less text, the lowest scores of own essays sink faster than their mean."""


@dataclass(frozen=True)
class Calibration:
    steadiness: dict[str, float]
    """Each measure's correlation between two texts by one author."""
    clarity: float
    """An author's usual likeness to their own work, if both sides were endless."""
    margin: float
    """The `shortfall` at which an essay differs."""

    def steadiness_of_measures(self) -> Reals:
        return np.array([self.steadiness[name] for name in MEASURES])


@cache
def shipped_calibration() -> Calibration:
    return Calibration(**json.loads((MODELS / "voice.json").read_bytes()))


def amount(words: int, earlier_words: int) -> float:
    """How much of an author's likeness shows in so little text, from 0 to 1."""
    sides = np.minimum([words, earlier_words], _MOST_TELLING_WORDS)
    return float(np.sqrt(np.prod(sides / (sides + _HALF_SATURATION_WORDS))))


def expected_likeness(likeness: Reals, amounts: Reals, usual_clarity: float) -> Reals:
    """What each essay would score as its author's own: the usual, unless its class shows otherwise.

    A new genre lowers everybody's likeness, and the bar must follow. Essays that look like
    strangers' must not pull it down, so the class is fitted as a mixture of both kinds.
    """
    clarity, strangers = usual_clarity, 0.05
    prior = _PRIOR_AUTHORS * np.mean(amounts**2)
    for _ in range(20):
        as_own = (1 - strangers) * _density(likeness - clarity * amounts, _OWN_SPREAD)
        is_own = as_own / (as_own + strangers * _density(likeness, 1))
        strangers = min((1 - is_own).sum() / (len(is_own) + _PRIOR_AUTHORS), _MOST_STRANGERS)
        information = is_own @ amounts**2 + prior
        clarity = ((is_own * amounts) @ likeness + prior * usual_clarity) / information
    standard_error = _OWN_SPREAD / np.sqrt(information)
    # Raising the bar accuses people, so it takes more evidence and goes less far.
    clarity = np.clip(usual_clarity, clarity - 2 * standard_error, clarity + standard_error)
    return np.asarray(min(clarity, usual_clarity + _RISE * (clarity - usual_clarity)) * amounts)


def shortfall(likeness: Reals, expected: Reals) -> Reals:
    return _TAIL_SLOPE * expected - likeness


def _density(distance: Reals, spread: float) -> Reals:
    return np.asarray(np.exp(-((distance / spread) ** 2) / 2) / spread + 1e-30)
