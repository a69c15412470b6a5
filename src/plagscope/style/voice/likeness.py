"""How like each essay is to its author's earlier work, where other authors' work sets the scale."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from plagscope.style.arrays import Reals, cosines, unit
from plagscope.style.voice.portrait import STREAM_WEIGHTS, Portrait

_WHITENING = 6.0
_WEIGHT_OF_MEASURES = 0.2
_LEAST_DEVIATION = 0.01


@dataclass(frozen=True)
class Author:
    essay: Portrait | None
    earlier: Sequence[Portrait]


class Gallery:
    """The texts of some authors, each less what is usual in the other authors' texts."""

    def __init__(self, authors: Sequence[Author]) -> None:
        entries = [
            (number, place == 0, portrait)
            for number, author in enumerate(authors)
            for place, portrait in enumerate([author.essay, *author.earlier])
            if portrait
        ]
        self._portraits = [portrait for *_, portrait in entries]
        self._owners = np.array([number for number, *_ in entries])
        self._is_new = np.array([is_new for _, is_new, _ in entries])
        self._centring = np.eye(len(entries)) - self._peers()
        measures = np.array([portrait.measures for portrait in self._portraits])
        self._measures = in_deviations(self._centring @ measures)

    def likeness(self, steadiness: Reals) -> Reals:
        """For each author with both kinds of text, in standard deviations above a stranger's.

        `steadiness` is each measure's correlation between two texts by one author.
        """
        known = np.unique(self._owners[~self._is_new])
        essays = np.flatnonzero(self._is_new)
        theirs = ((self._owners == known[:, None]) & ~self._is_new).astype(np.float64)
        is_own = self._owners[essays, None] == known

        def standardised(scores: Reals) -> Reals:
            strangers = scores[~is_own]
            return np.asarray((scores - strangers.mean()) / max(strangers.std(), 1e-9))

        products = self._whitened_cosines()
        lengths = np.sqrt(np.maximum((theirs @ products * theirs).sum(axis=1), 1e-9))
        wording = standardised(products[essays] @ theirs.T / lengths)
        evidence = _log_likelihood_ratios(
            self._measures[essays], self._measures, theirs, steadiness
        )
        return np.asarray(standardised(wording + _WEIGHT_OF_MEASURES * evidence)[is_own])

    def _peers(self) -> Reals:
        """Each text's weights for what is usual: other new essays, or others' earlier work.

        For an essay, earlier work weighs as much as one classmate, so that one alone has a centre.
        """
        is_old = ~self._is_new
        weights = np.where(self._is_new[:, None], self._is_new + is_old / is_old.sum(), is_old)
        weights *= self._owners != self._owners[:, None]
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    def _whitened_cosines(self) -> Reals:
        """Directions in which many texts vary are genre and subject more than they are a writer."""
        mean = np.average(
            [self._cosines(name) for name in STREAM_WEIGHTS], 0, [*STREAM_WEIGHTS.values()]
        )
        strengths, axes = np.linalg.eigh(unit(self._centring @ mean @ self._centring.T))
        strengths = np.maximum(strengths, 0)
        return unit(axes * (strengths / (1 + _WHITENING * strengths)) @ axes.T)

    def _cosines(self, stream: str) -> Reals:
        tokens, counts = zip(*(each.bags[stream] for each in self._portraits), strict=True)
        rows = np.repeat(np.arange(len(tokens)), [len(each) for each in tokens])
        return cosines(np.concatenate(tokens), rows, np.log1p(np.concatenate(counts)), len(tokens))


def in_deviations(centred: Reals) -> Reals:
    # A trait that nobody has varies with the texts' lengths alone, and must not be magnified.
    return np.asarray((centred / np.maximum(centred.std(axis=0), _LEAST_DEVIATION)).clip(-3, 3))


def _log_likelihood_ratios(essays: Reals, texts: Reals, theirs: Reals, steadiness: Reals) -> Reals:
    """Each essay's measures as each author's against as anyone's, taken as normal and separate."""
    count = theirs.sum(axis=1, keepdims=True)
    trust = steadiness / (1 + (count - 1) * steadiness)
    expected, variance = trust * (theirs @ texts), 1 - count * steadiness * trust
    seen = essays[:, None]
    return np.asarray((seen**2 - (seen - expected) ** 2 / variance - np.log(variance)).sum(2) / 2)
