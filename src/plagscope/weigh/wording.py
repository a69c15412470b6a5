"""What a box's words say for and against a shared origin: features for the weighing forest.

A word counts for less the more of the other texts use it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.align.runs import SHORTEST_RUN
from plagscope.learned.vectors import SYNONYMOUS, UNRELATED, WordVectors
from plagscope.text.analysis import AnalysedText
from plagscope.text.hashing import hash_ngrams
from plagscope.text.phrases import among
from plagscope.weigh.chains import best_chain
from plagscope.weigh.matrix import Side

_CONTENT = 0.35
_MOST_ORDERED = 300


class Echo(NamedTuple):
    """Of the two sides together: their words of like meaning, in order."""

    in_order: float
    over_reversed: float
    over_reversed_a_word: float


class Wording(NamedTuple):
    """Of one side: what the other has of its words. The rest is what stands around the box."""

    shared: float
    shared_share: float
    plain_share: float
    only_theirs: float
    """Content words that the two texts have and no other does."""
    few_others: float
    echoed: float
    echoed_share: float
    pairs: float
    pairs_only_theirs: float
    run_share: float
    run_weight: float
    in_their_rest: float
    in_own_rest: float
    only_inside: float
    rest_in_rest: float
    rarity_over_rest: float


class Vocabulary:
    """One side's words, numbered from the start of its matrix."""

    def __init__(self, side: Side, others: int) -> None:
        self.text, self.first = side.units.text, side.words.start
        self.stems, self.plain_weights = self.text.stems[side.words], self.text.weights[side.words]
        self.holders, self.pair_holders = side.holders, side.pair_holders
        self.weights = self.plain_weights * _rarity(side.holders, others)
        self.pair_weights = self.plain_weights * _rarity(side.pair_holders, others)
        self.pairs, self.runs = (hash_ngrams(self.stems, size) for size in (2, SHORTEST_RUN))
        self.is_content, self.few = self.plain_weights >= _CONTENT, max(1, others // 12)


class _Inside:
    """The part of a vocabulary that a box holds."""

    def __init__(self, whole: Vocabulary, words: slice) -> None:
        first, last = words.start - whole.first, words.stop - whole.first
        self.whole, self.words = whole, slice(first, last)
        self.stems, firsts = np.unique(whole.stems[self.words], return_index=True)
        self.firsts = firsts + first
        self.pairs, pair_firsts = np.unique(whole.pairs[first : last - 1], return_index=True)
        self.pair_firsts = pair_firsts + first
        self.runs = whole.runs[first : max(first, last - SHORTEST_RUN + 1)]
        self.rest = np.sort(
            np.delete(whole.stems, self.words)[np.delete(whole.is_content, self.words)]
        )
        most = min(_MOST_ORDERED, 1 + len(firsts) * 2 // 3)
        weightiest = np.argsort(-whole.weights[self.firsts], kind="stable")[:most]
        self.weightiest = np.sort(self.firsts[weightiest])


def wording(
    sides: tuple[Vocabulary, Vocabulary], words: tuple[slice, slice], vectors: WordVectors
) -> tuple[Echo, Wording, Wording]:
    ours, theirs = map(_Inside, sides, words)
    kinship = kinship_of(
        *(sides[0].text, ours.weightiest + sides[0].first),
        *(sides[1].text, theirs.weightiest + sides[1].first),
        vectors,
    )
    weights = np.outer(sides[0].weights[ours.weightiest], sides[1].weights[theirs.weightiest])
    gains = kinship * np.sqrt(weights) - np.float32(0.02)
    in_order, backwards = (best_chain(each, 0.02)[0] for each in (gains, gains[::-1].copy()))
    return (
        Echo(in_order, in_order - backwards, (in_order - backwards) / np.sqrt(min(gains.shape))),
        _wording(ours, theirs, kinship.max(axis=1)),
        _wording(theirs, ours, kinship.max(axis=0)),
    )


def _wording(ours: _Inside, theirs: _Inside, echoes: NDArray[np.float32]) -> Wording:
    own, words = ours.whole, ours.words.stop - ours.words.start
    held, is_content = among(ours.stems, theirs.stems), own.is_content[ours.firsts]
    shared, mass = own.weights[ours.firsts[held]].sum(), own.weights[ours.firsts].sum() + 1
    content, particular = ours.stems[is_content], ours.stems[held & is_content]
    holders = own.holders[ours.firsts[held & is_content]]
    echoed = echoes @ own.weights[ours.weightiest]
    paired = ours.pair_firsts[among(ours.pairs, theirs.pairs)]
    in_runs = np.flatnonzero(among(ours.runs, np.sort(theirs.runs))) + ours.words.start
    rarity = own.plain_weights[ours.words].mean()
    return Wording(
        shared,
        shared / mass,
        held.mean(),
        (holders == 0).sum(),
        (holders <= own.few).sum(),
        echoed,
        echoed / (own.weights[ours.weightiest].sum() + 1),
        np.minimum(own.pair_weights[paired], own.plain_weights[paired + 1]).sum() / np.sqrt(mass),
        (own.pair_holders[paired] == 0).sum() / np.sqrt(words),
        len(in_runs) / words,
        own.pair_weights[in_runs + 1].sum(),
        among(content, theirs.rest).sum() / (len(content) + 2),
        among(content, ours.rest).sum() / (len(content) + 2),
        (~among(particular, ours.rest) & ~among(particular, theirs.rest)).sum()
        / (len(particular) + 2),
        among(ours.rest, theirs.rest).sum() / (len(ours.rest) + 20),
        rarity - own.plain_weights.mean(),
    )


def kinship_of(
    text: AnalysedText,
    words: NDArray[np.intp],
    source: AnalysedText,
    source_words: NDArray[np.intp],
    vectors: WordVectors,
) -> NDArray[np.float32]:
    """From 0 for unrelated words to 1 for the same stem."""
    ours = vectors.of(text)[text.rows[words]].astype(np.float32)
    theirs = vectors.of(source)[source.rows[source_words]].astype(np.float32)
    cosines = ours @ theirs.T / 127**2
    # In a language that the vectors know little of, any two words are somewhat alike.
    chance = min(max(UNRELATED, cosines.mean() + 2 * cosines.std()), SYNONYMOUS)
    likeness = (cosines - chance) / (SYNONYMOUS - UNRELATED)
    same = text.stems[words, None] == source.stems[source_words]
    return np.asarray(np.maximum(0.9 * likeness.clip(0, 1), same), np.float32)


def _rarity(holders: NDArray[np.int64], others: int) -> NDArray[np.float32]:
    return np.asarray(1 - np.log1p(holders) / np.log(others + 2), np.float32)
