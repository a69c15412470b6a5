"""A second look at near neighbours, word by word.

A short passage fills no block, so its vector seldom stands out from chance. Its words do, as they
have counterparts in much the same order.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.align.fingerprints import BLOCK_WORDS
from plagscope.align.regions import Region
from plagscope.learned.vectors import SYNONYMOUS, UNRELATED, WordVectors
from plagscope.runtime.kernels import kernel
from plagscope.text.analysis import AnalysedText

_LOOKS, _WORDS_A_LOOK = 600, 100
_REGIONS, _WORDS_A_REGION = 8, 1000
_LEAST_AGREEMENT = 1.7
_MARGIN_BLOCKS = 2
_TEXT_REACH, _SOURCE_REACH = 48, 64
_DRIFT_WORDS = 16
_CHANCE_IN_A_BAND = 0.12


class Place(NamedTuple):
    word: int
    """The middle of a window of the text."""
    document: int
    block: int

    def is_in(self, region: Region) -> bool:
        return (
            self.document == region.document
            and region.first <= self.word // BLOCK_WORDS < region.last
            and region.source_first <= self.block < region.source_last
        )


Surroundings = Callable[[Place], tuple[AnalysedText, int]]
"""The source's words around a place, and the number among them of its block's first."""


def most_looks(text: AnalysedText) -> int:
    return _LOOKS + len(text) // _WORDS_A_LOOK


def agreeing_regions(
    text: AnalysedText,
    vectors: WordVectors,
    places: Iterable[Place],
    surroundings: Surroundings,
    known: Sequence[Region],
) -> list[Region]:
    """Around the places that agree best, outside the `known` regions."""
    scored = []
    for place in sorted(places, key=lambda place: place.document):
        source, first = surroundings(place)
        ours = _around(text, place.word, _TEXT_REACH, vectors)
        theirs = _around(source, first + BLOCK_WORDS // 2, _SOURCE_REACH, vectors)
        agreement = _agreement(ours[0] @ theirs[0].T, *ours[1:], *theirs[1:])
        if agreement > _LEAST_AGREEMENT:
            scored.append((agreement, place))
    regions: list[Region] = []
    for _, place in sorted(scored, reverse=True):
        if len(regions) == _REGIONS + len(text) // _WORDS_A_REGION:
            break
        if not any(map(place.is_in, (*regions, *known))):
            row, block = place.word // BLOCK_WORDS, place.block
            regions.append(Region(place.document, *_with_margins(row), *_with_margins(block)))
    return regions


def _with_margins(block: int) -> tuple[int, int]:
    return max(0, block - _MARGIN_BLOCKS), block + 1 + _MARGIN_BLOCKS


def _around(
    text: AnalysedText, word: int, reach: int, vectors: WordVectors
) -> tuple[NDArray[np.float32], NDArray[np.uint64], NDArray[np.float32]]:
    near = slice(max(0, word - reach), word + reach)
    table = text.lexicon.column(vectors.describe, text.rows[near])
    return table[text.rows[near]] / np.float32(127), text.stems[near], text.weights[near]


@kernel
def _agreement(
    cosines: NDArray[np.float32],
    stems: NDArray[np.uint64],
    weights: NDArray[np.float32],
    source_stems: NDArray[np.uint64],
    source_weights: NDArray[np.float32],
) -> float:
    """How much more the best diagonal band of like words holds than its share of them all."""
    ours, theirs = _shared_out(stems, weights), _shared_out(source_stems, source_weights)
    diagonals = np.zeros(len(ours) + len(theirs) + 1)
    for word in range(len(ours)):
        for other in range(len(theirs)):
            if cosines[word, other] > UNRELATED:
                credit = min((cosines[word, other] - UNRELATED) / (SYNONYMOUS - UNRELATED), 1)
                diagonals[other - word + len(ours)] += credit * ours[word] * theirs[other]
    best = 0.0
    for first in range(len(diagonals)):
        best = max(best, diagonals[first : first + _DRIFT_WORDS].sum())
    return float(best - _CHANCE_IN_A_BAND * diagonals.sum())


@kernel
def _shared_out(stems: NDArray[np.uint64], weights: NDArray[np.float32]) -> NDArray[np.float64]:
    """The root of each word's weight, which a repeated stem divides among its places."""
    shares = np.empty(len(stems))
    for word in range(len(stems)):
        count = 0
        for stem in stems:
            count += stem == stems[word]
        shares[word] = np.sqrt(weights[word] / count)
    return shares
