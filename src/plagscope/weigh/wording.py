"""What a box's words say for and against a shared origin: features for the weighing forest.

A word counts for less the more of the other texts use it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.align.runs import copied_words, shared_runs
from plagscope.learned.vectors import SYNONYMOUS, UNRELATED, WordVectors
from plagscope.text.analysis import AnalysedText
from plagscope.text.hashing import hash_ngrams
from plagscope.text.phrases import among
from plagscope.weigh.chains import best_chain
from plagscope.weigh.frame import Frame

_CONTENT = 0.35
_MOST_ORDERED = 300


class Wording(NamedTuple):
    shared: float
    shared_share: float
    source_shared_share: float
    shared_outside_runs: float
    plain_share: float
    only_theirs: float
    """Content words that the two texts have and no other does."""
    few_others: float
    echoed: float
    echoed_share: float
    source_echoed_share: float
    in_order: float
    over_reversed: float
    pairs: float
    pairs_only_theirs: float
    run_share: float
    longest_run: float
    run_weight: float
    run_rarity: float


def wording(frame: Frame, ours: slice, theirs: slice, vectors: WordVectors) -> Wording:
    """Both slices are of words."""
    text, source = frame.text.units.text, frame.source.units.text
    others = int(frame.others.sum())
    # Each side's holders include the other side, where that is in the background.
    counts_source = int((frame.source.kin & ~frame.text.kin).any())
    counts_text = int((frame.text.kin & ~frame.source.kin).any())
    holders = np.maximum(frame.text.holders[ours] - counts_source, 0)
    source_holders = np.maximum(frame.source.holders[theirs] - counts_text, 0)
    weights = text.weights[ours] * _rarity(holders, others)
    source_weights = source.weights[theirs] * _rarity(source_holders, others)
    stems, source_stems = text.stems[ours], source.stems[theirs]
    firsts, source_firsts = _firsts(stems), _firsts(source_stems)
    held = among(stems, np.sort(source_stems))
    shared = firsts[held[firsts]]
    mass, source_mass = weights[firsts].sum() + 1, source_weights[source_firsts].sum() + 1
    particular = holders[shared][text.weights[ours][shared] >= _CONTENT]

    kept, source_kept = _weightiest(firsts, weights), _weightiest(source_firsts, source_weights)
    kinship = kinship_of(text, kept + ours.start, source, source_kept + theirs.start, vectors)
    echoed = kinship.max(axis=1) @ weights[kept]
    gains = (kinship * np.sqrt(weights[kept, None] * source_weights[source_kept])).astype("f4")
    gains -= np.float32(0.02)
    in_order = best_chain(gains, 0.02)[0]

    pairs = hash_ngrams(stems, 2)
    pair_firsts = _firsts(pairs)
    paired = pair_firsts[among(pairs[pair_firsts], np.sort(hash_ngrams(source_stems, 2)))]
    pair_holders = np.maximum(frame.text.pair_holders[ours] - counts_source, 0)
    pair_weights = np.minimum(text.weights[ours][paired], text.weights[ours][paired + 1])
    runs = shared_runs(text.words[ours], source.words[theirs])
    copied = copied_words(runs, len(stems))
    return Wording(
        weights[shared].sum(),
        weights[shared].sum() / mass,
        weights[shared].sum() / source_mass,
        weights[held & ~copied].sum() / (weights[~copied].sum() + 1),
        held.mean(),
        (particular == 0).sum(),
        (particular <= max(1, others // 12)).sum(),
        echoed,
        echoed / (weights[kept].sum() + 1),
        kinship.max(axis=0) @ source_weights[source_kept] / (source_weights[source_kept].sum() + 1),
        in_order,
        in_order - best_chain(np.ascontiguousarray(gains[::-1]), 0.02)[0],
        pair_weights @ _rarity(pair_holders[paired], others) / np.sqrt(mass),
        (pair_holders[paired] == 0).sum() / np.sqrt(len(stems)),
        copied.mean(),
        (runs[:, 1] - runs[:, 0]).max(initial=0),
        (text.weights[ours] * _rarity(pair_holders, others))[copied].sum(),
        text.weights[ours][copied].sum() / (copied.sum() + 1),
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
    likeness = (ours @ theirs.T / 127**2 - UNRELATED) / (SYNONYMOUS - UNRELATED)
    same = text.stems[words, None] == source.stems[source_words]
    return np.asarray(np.maximum(0.9 * likeness.clip(0, 1), same), np.float32)


def _rarity(holders: NDArray[np.int64], others: int) -> NDArray[np.float32]:
    rarity = 1 - np.log1p(np.minimum(holders, others)) / np.log(others + 2)
    return np.asarray(rarity, np.float32)


def _firsts(hashes: NDArray[np.uint64]) -> NDArray[np.intp]:
    return np.sort(np.unique(hashes, return_index=True)[1])


def _weightiest(words: NDArray[np.intp], weights: NDArray[np.float32]) -> NDArray[np.intp]:
    most = min(_MOST_ORDERED, 1 + len(words) * 2 // 3)
    return np.sort(words[np.argsort(-weights[words], kind="stable")[:most]])
