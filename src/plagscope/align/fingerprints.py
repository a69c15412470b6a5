"""Keys for blocks of words that survive shuffling and replacement, and their posting lists."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.runtime.kernels import kernel
from plagscope.text.analysis import AnalysedText
from plagscope.text.hashing import SEED, hash_ngrams, mix

BLOCK_WORDS = 64
SINGLE, PAIR, PHRASE = range(3)
"""A key's lowest two bits: a rare stem, two nearby stems in any order, or an exact phrase."""

_RARE, _CONTENT = 0.5, 0.35
_PAIR_REACH = 2
# Of every five phrases in a row one is kept, so any twelve words hold a key.
_PHRASE_WORDS, _PHRASE_WINDOW = 8, 5
_HALF = np.uint64(32)
_LONGEST_SCAN = 128


class Postings(NamedTuple):
    entries: NDArray[np.uint64]
    """Sorted: a key in the high half, a block in the low half."""
    directory: NDArray[np.int64]
    """Where the entries of each equal slice of the key range begin."""


def block_count(words: int) -> int:
    return -(-words // BLOCK_WORDS)


def fingerprints(text: AnalysedText, first_block: int = 0) -> NDArray[np.uint64]:
    """Entries as in `Postings`, block by block. A block has each key once."""
    return _fingerprints(text.stems, text.weights, first_block)


def build_postings(batches: Iterable[NDArray[np.uint64]]) -> Postings:
    entries = np.concatenate([np.empty(0, np.uint64), *batches])
    entries.sort()
    bits = slice_bits(len(entries))
    slices = np.arange(1 << bits, dtype=np.uint64) << np.uint64(64 - bits)
    return Postings(entries, np.append(entries.searchsorted(slices), len(entries)))


def slice_bits(entries: int) -> int:
    """A directory for so many entries divides them by this many of their first bits."""
    return max(1, (entries // 32).bit_length())


@kernel
def _fingerprints(
    stems: NDArray[np.uint64], weights: NDArray[np.float32], first_block: int
) -> NDArray[np.uint64]:
    entries = np.empty(len(stems) * (2 + _PAIR_REACH), np.uint64)
    recent = np.zeros(_PAIR_REACH, np.uint64)
    keys = np.empty(2 + _PAIR_REACH, np.uint64)
    latest = np.zeros(1 << 12, np.uint64)  # Catches a key's repeats within a block.
    phrases = _winnowed(hash_ngrams(stems, _PHRASE_WORDS))
    count = contents = 0
    for word in range(len(stems)):
        stem = stems[word]
        keys[0] = stem if weights[word] >= _RARE else 0
        keys[1] = phrases[word] if word < len(phrases) else 0
        for back in range(_PAIR_REACH):
            paired = weights[word] >= _CONTENT and back < contents and recent[back] != stem
            keys[2 + back] = mix(SEED, stem + recent[back]) if paired else 0
        if weights[word] >= _CONTENT:
            recent[contents % _PAIR_REACH] = stem
            contents += 1
        block = np.uint64(first_block + word // BLOCK_WORDS)
        for place in range(len(keys)):
            if keys[place]:
                kind = np.uint64(SINGLE if place == 0 else PHRASE if place == 1 else PAIR)
                key = (keys[place] >> np.uint64(34)) << np.uint64(2) | kind
                entry, slot = key << _HALF | block, keys[place] >> np.uint64(52)
                if latest[slot] != entry:
                    latest[slot] = entries[count] = entry
                    count += 1
    return entries[:count].copy()


@kernel
def _winnowed(hashes: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The least hash of each window, and zero in place of the others."""
    kept = np.zeros(len(hashes), np.uint64)
    for first in range(len(hashes) - _PHRASE_WINDOW + 1):
        least = first
        for place in range(first + 1, first + _PHRASE_WINDOW):
            # The low half decides, so that the keys, which are the high half, stay evenly spread.
            if hashes[place] << _HALF < hashes[least] << _HALF:
                least = place
        kept[least] = hashes[least]
    return kept


def look_up(shards: Iterable[Postings], queries: NDArray[np.uint64]) -> list[NDArray[np.int32]]:
    """For each shard and each query's key, the first of its entries and their number."""
    # In sorted order, the queries walk through a shard's memory once.
    order = queries.argsort()
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order))
    ordered = queries[order]
    return [_ranges(*shard, ordered).take(ranks, axis=0) for shard in shards]


@kernel
def _ranges(
    entries: NDArray[np.uint64], directory: NDArray[np.int64], queries: NDArray[np.uint64]
) -> NDArray[np.int32]:
    found = np.empty((len(queries), 2), np.int32)
    slices = np.uint64(len(directory) - 1)
    # Two passes, so that the cache misses of the first overlap.
    for query in range(len(queries)):
        own = np.int64((queries[query] >> _HALF) * slices >> _HALF)
        found[query, 0], found[query, 1] = directory[own], directory[own + 1]
    for query in range(len(queries)):
        key = queries[query] >> _HALF
        low, high = found[query, 0], found[query, 1]
        if high - low > _LONGEST_SCAN:
            first = _first_from(entries, key, low, high)
            count = _first_from(entries, key + np.uint64(1), low, high) - first
        else:
            # Counting has no branch to mispredict, and unsigned places allow vector instructions.
            first, count = low, 0
            for place in range(np.uint64(low), np.uint64(high)):
                first += entries[place] >> _HALF < key
                count += entries[place] >> _HALF == key
        found[query, 0], found[query, 1] = first, count
    return found


@kernel
def _first_from(entries: NDArray[np.uint64], key: np.uint64, first: int, last: int) -> int:
    low, high = np.int64(first), np.int64(last)
    while low < high:
        middle = (low + high) >> 1
        if entries[middle] >> _HALF < key:
            low = middle + 1
        else:
            high = middle
    return int(low)
