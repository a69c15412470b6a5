"""Which blocks of a collection share rare keys with each block of a text."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.align.fingerprints import (
    BLOCK_WORDS,
    PHRASE,
    SINGLE,
    Postings,
    fingerprints,
    look_up,
)
from plagscope.runtime.kernels import kernel
from plagscope.text.analysis import AnalysedText

MOST_HITS_A_BLOCK = 14
# The cap on postings read for a key is what makes a query's cost follow its hits.
_MOST_POSTINGS = 250
_SAMPLE_OF_FREQUENT = 40
_HOLDERS_OF_A_PHRASE = 6
# A merged shard gives the samples that its parts would have given, up to this many of them.
_BLOCKS_A_SAMPLE, _MOST_SAMPLES = 1 << 16, 16
_CHANCE = 3.0
_KIND_WORTH = np.array([1.0, 0.55, 0.55], np.float32)
_LEAST_WORTH = 0.6
_USUAL_KEYS = 70
_LEAST_SCORE = 10.0
# A small collection cannot show how rare a key is, so it is judged as part of a larger one.
_PRIOR_BLOCKS = 3000
_BATCH_KEYS = 1 << 18
_HALF = np.uint64(32)
_LOW_HALF = np.uint64(0xFFFFFFFF)


class Hits(NamedTuple):
    cells: NDArray[np.int32]
    """Rows of (text block, source block), sorted by the first."""
    strengths: NDArray[np.float32]


class WordHits(NamedTuple):
    best: Hits
    phrases: NDArray[np.int32]
    """Cells that share an exact phrase, however little else they share."""


def find_hits(
    text: AnalysedText,
    shards: Sequence[Postings],
    blocks: Sequence[int],
    skipped: Sequence[tuple[int, int]] = (),
    least: float = _LEAST_SCORE,
) -> WordHits:
    """`blocks` counts each shard's blocks. Source blocks are numbered through all shards.

    The half-open ranges of blocks in `skipped` are passed over before the best are chosen.
    """
    closed = np.array(sorted(skipped), np.int64).reshape(-1, 2)
    queries = fingerprints(text)
    rows = (queries & _LOW_HALF).astype(np.int32)
    cuts = [*np.unique(rows.searchsorted(rows[::_BATCH_KEYS])), len(rows)]
    first_blocks = np.cumsum([0, *blocks])
    # A repetitive block has few keys, and all of them frequent, so each must count for more.
    floors = _LEAST_WORTH * np.maximum(1, _USUAL_KEYS / np.maximum(np.bincount(rows), 1))
    floors[-1:] = _LEAST_WORTH
    found, phrases = [no_hits()], [no_hits().cells]
    for batch in map(slice, cuts, cuts[1:]):
        ranges = look_up(shards, queries[batch])
        counts = np.sum([shard_ranges[:, 1] for shard_ranges in ranges], axis=0)
        kinds = (queries[batch] >> _HALF).astype(np.uint8) & 3
        surprise = np.log((first_blocks[-1] + _PRIOR_BLOCKS) / np.maximum(counts, 1)) - _CHANCE
        worths = (np.maximum(surprise, floors[rows[batch]]) * _KIND_WORTH[kinds]).astype(np.float32)
        asked = rows[batch]
        for number, shard in enumerate(shards):
            samples = min(max(1, blocks[number] // _BLOCKS_A_SAMPLE), _MOST_SAMPLES)
            # Text that a whole class shares has only frequent keys, and must still be found.
            limits = np.where(kinds == SINGLE, 0, samples * _SAMPLE_OF_FREQUENT)
            limits[counts <= _MOST_POSTINGS] = _MOST_POSTINGS
            own = (closed - first_blocks[number]).clip(0, blocks[number])
            cells, scores = _vote(
                shard.entries, ranges[number], asked, worths, limits, own, blocks[number], least
            )
            exact = _holders(shard.entries, ranges[number], asked, kinds == PHRASE, own)
            for each in (cells, exact):
                each[:, 1] += first_blocks[number]
            found.append(Hits(cells, scores - np.float32(0.8 * least)))
            phrases.append(exact)
    return WordHits(strongest(found), np.unique(np.concatenate(phrases), axis=0))


def no_hits() -> Hits:
    return Hits(np.empty((0, 2), np.int32), np.empty(0, np.float32))


def strongest(parts: Sequence[Hits]) -> Hits:
    """The best few for each text block."""
    cells, strengths = (np.concatenate(column) for column in zip(*parts, strict=True))
    order = np.lexsort((-strengths, cells[:, 0]))
    rows = cells[order, 0]
    kept = order[np.arange(len(rows)) - rows.searchsorted(rows) < MOST_HITS_A_BLOCK]
    return Hits(cells[kept], strengths[kept])


@kernel
def _open_blocks(
    entries: NDArray[np.uint64], closed: NDArray[np.int64], limit: int, out: NDArray[np.int64]
) -> int:
    """Puts the blocks of one key's first entries outside `closed` in `out`, and counts them."""
    count = place = gap = 0
    while place < len(entries) and count < limit:
        block = np.int64(entries[place] & _LOW_HALF)
        while gap < len(closed) and closed[gap, 1] <= block:
            gap += 1
        if gap < len(closed) and closed[gap, 0] <= block:
            beyond = entries[place] + np.uint64(closed[gap, 1] - block)
            place = int(np.searchsorted(entries, beyond))
        else:
            out[count] = block
            count += 1
            place += 1
    return count


@kernel
def _holders(
    entries: NDArray[np.uint64],
    ranges: NDArray[np.int32],
    rows: NDArray[np.int32],
    wanted: NDArray[np.bool_],
    closed: NDArray[np.int64],
) -> NDArray[np.int32]:
    cells = np.empty((wanted.sum() * _HOLDERS_OF_A_PHRASE, 2), np.int32)
    held = np.empty(_HOLDERS_OF_A_PHRASE, np.int64)
    count = 0
    for query in range(len(rows)):
        if wanted[query]:
            own = entries[ranges[query, 0] : ranges[query, 0] + ranges[query, 1]]
            for place in range(_open_blocks(own, closed, len(held), held)):
                cells[count, 0], cells[count, 1] = rows[query], held[place]
                count += 1
    return cells[:count]


@kernel
def _vote(
    entries: NDArray[np.uint64],
    ranges: NDArray[np.int32],
    rows: NDArray[np.int32],
    worths: NDArray[np.float32],
    limits: NDArray[np.int64],
    closed: NDArray[np.int64],
    blocks: int,
    least_score: float,
) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    cells = np.empty(((rows[-1] - rows[0] + 1) * MOST_HITS_A_BLOCK, 2), np.int32)
    scores = np.empty(len(cells), np.float32)
    votes = np.zeros(blocks, np.float32)
    held = np.empty(limits.max(), np.int64)
    voted = np.empty(min(blocks, 4 * BLOCK_WORDS * len(held)) + 1, np.int64)
    count = touched = 0
    for query in range(len(rows)):
        first, holders = ranges[query, 0], min(ranges[query, 1], limits[query])
        if len(closed):
            own = entries[first : first + ranges[query, 1]]
            holders = _open_blocks(own, closed, limits[query], held)
        for place in range(holders):
            block = held[place] if len(closed) else np.int64(entries[first + place] & _LOW_HALF)
            voted[touched] = block
            touched += votes[block] == 0
            votes[block] += worths[query]
        if query + 1 < len(rows) and rows[query + 1] == rows[query]:
            continue
        start, least = count, least_score
        for block in voted[:touched]:
            score, votes[block] = votes[block], 0
            if score > least:
                count = min(count + 1, start + MOST_HITS_A_BLOCK)
                place = count - 1
                while place > start and scores[place - 1] < score:
                    scores[place], cells[place, 1] = scores[place - 1], cells[place - 1, 1]
                    place -= 1
                scores[place], cells[place, 1], cells[count - 1, 0] = score, block, rows[query]
                if count == start + MOST_HITS_A_BLOCK:
                    least = scores[count - 1]
        touched = 0
    return cells[:count], scores[:count]
