"""What a reader can check about a hint, in plain words. It describes a hint and decides none."""

from typing import NamedTuple

import numpy as np

from plagscope.model import Span
from plagscope.style.arrays import Integers, Reals
from plagscope.style.traits import SENTENCES, TRAITS, Traits
from plagscope.text.analysis import AnalysedText

_CHUNK_WORDS = 100
_FEWEST_CHUNKS = 6
_DEVIATIONS_PER_SIGMA = 1.48
_CLEAR_DIFFERENCE = 2.0


class Tally(NamedTuple):
    counts: Integers
    """One for each of `TRAITS`."""
    words: int


class Habits:
    """One text's counts, against which its passages are described."""

    def __init__(self, text: AnalysedText, traits: Traits) -> None:
        self._text, self._traits = text, traits
        self._totals = np.bincount(traits.kinds, minlength=len(TRAITS))
        # A habit that comes in bursts throughout the text needs a larger difference to count.
        # The median keeps an insertion from passing its own habits off as bursts.
        steady = 2 * np.sqrt(traits.between(text.starts[::_CHUNK_WORDS].astype(np.int64)) + 3 / 8)
        deviation = np.median(np.abs(steady - np.median(steady, axis=0)), axis=0)
        is_known = len(steady) >= _FEWEST_CHUNKS
        self._burstiness = np.maximum(deviation * _DEVIATIONS_PER_SIGMA * is_known, 1)

    def differences(self, span: Span, has_whole_sentences: bool) -> tuple[str, ...]:
        """The two or three habits in which this part of the text differs most from the rest."""
        first, stop = self._text.words_in(span)
        here = Tally(self._traits.within(span), stop - first)
        rest = Tally(self._totals - here.counts, len(self._text) - here.words)
        strength = np.abs(deviations(here, rest)) / self._burstiness
        strength[SENTENCES] *= has_whole_sentences
        return strongest(strength, here, rest, "elsewhere")


def deviations(one: Tally, other: Tally, usual_ratio: Reals | float = 1.0) -> Reals:
    """By how many standard errors each count is above the other text's rate times the ratio."""
    exposure, both = one.words * usual_ratio, one.counts + other.counts
    expected = both * exposure / (exposure + other.words)
    misfit = sum(
        seen * np.log(np.maximum(seen, 1) / np.maximum(due, 1e-9))
        for seen, due in ((one.counts, expected), (other.counts, both - expected))
    )
    return np.asarray(np.sign(one.counts - expected) * np.sqrt(2 * np.maximum(misfit, 0)))


def strongest(strength: Reals, here: Tally, other: Tally, where: str) -> tuple[str, ...]:
    order = np.argsort(-strength, kind="stable")
    shown = order[: 3 if strength[order[2]] >= _CLEAR_DIFFERENCE else 2]
    return tuple(_describe(trait, here, other, where) for trait in shown if strength[trait] > 0)


def _describe(trait: int, here: Tally, other: Tally, where: str) -> str:
    name, ours, theirs = TRAITS[trait], here.counts[trait], other.counts[trait]
    is_more = ours * other.words > theirs * here.words
    counts = f"({ours} in {here.words:,} words, against {theirs} in {other.words:,})"
    if trait == SENTENCES and ours and theirs:
        return (
            f"{'Shorter' if is_more else 'Longer'} sentences: {here.words / ours:.0f} words each, "
            f"against {other.words / theirs:.0f} {where} {counts}"
        )
    change = "More" if is_more else "Less" if name.startswith("use of") else "Fewer"
    return (
        f"{change} {name}: {100 * ours / here.words:.1f} per 100 words, "
        f"against {100 * theirs / other.words:.1f} {where} {counts}"
    )
