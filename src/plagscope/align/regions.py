"""Gathers hits into the regions that are worth aligning."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.align.hits import Hits
from plagscope.align.propose import link_neighbours

_GAP_BLOCKS, _SOURCE_GAP_BLOCKS = 4, 5
_MARGIN_BLOCKS = 2
_TILE_BLOCKS = 48
_WIDEST_TILE_BLOCKS = 100


class Region(NamedTuple):
    """Half-open block numbers, the source's counted within its document."""

    document: int
    first: int
    last: int
    source_first: int
    source_last: int


def find_regions(
    hits: Hits, first_blocks: NDArray[np.int64], doubtful: int, sure: float
) -> list[Region]:
    """All clusters that are at least `sure` strong, and the next `doubtful`, strongest first.

    `first_blocks` has each source document's first block, and then the number of blocks.
    """
    cells, strengths = hits
    documents = first_blocks.searchsorted(cells[:, 1], "right") - 1
    apart = cells.copy()
    apart[:, 1] += documents * _SOURCE_GAP_BLOCKS
    groups = link_neighbours(apart, _GAP_BLOCKS, _SOURCE_GAP_BLOCKS)
    order = np.argsort(groups, kind="stable")
    bounds = groups[order].searchsorted(np.arange(groups.max(initial=-1) + 2))
    totals = np.minimum(
        _one_to_a_block(groups, cells[:, 0], strengths),
        _one_to_a_block(groups, cells[:, 1], strengths),
    )
    # Chance hits add up along a long cluster, as between two books on one subject.
    totals /= np.diff(bounds) ** 0.3
    regions = []
    for group in np.argsort(-totals, kind="stable")[: int((totals >= sure).sum()) + doubtful]:
        members = order[bounds[group] : bounds[group + 1]]
        document = int(documents[members[0]])
        start, end = first_blocks[document : document + 2].tolist()
        for first, last, low, high in _tiles(cells[members], strengths[members]):
            regions.append(
                Region(
                    document,
                    max(0, first - _MARGIN_BLOCKS),
                    last + _MARGIN_BLOCKS,
                    max(start, low - _MARGIN_BLOCKS) - start,
                    min(end, high + _MARGIN_BLOCKS) - start,
                )
            )
    return regions


def phrase_regions(
    cells: NDArray[np.int32], first_blocks: NDArray[np.int64], covered: Sequence[Region]
) -> Iterator[Region]:
    """The blocks around each cell, unless a region already holds that text and that document."""
    known = {(r.document, block) for r in covered for block in range(r.first, r.last - 1)}
    documents = first_blocks.searchsorted(cells[:, 1], "right") - 1
    for (row, block), document in zip(cells.tolist(), documents.tolist(), strict=True):
        if (document, row) not in known:
            known.add((document, row))
            start, end = first_blocks[document : document + 2].tolist()
            low, high = max(start, block - 1) - start, min(end, block + 2) - start
            yield Region(document, max(0, row - 1), row + 2, low, high)


def _one_to_a_block(
    groups: NDArray[np.int64], blocks: NDArray[np.int32], strengths: NDArray[np.float32]
) -> NDArray[np.float64]:
    """Each group's strength if only the best hit of each block counts."""
    keys, places = np.unique(groups << 32 | blocks, return_inverse=True)
    best = np.zeros(len(keys), np.float32)
    np.maximum.at(best, places, strengths)
    return np.bincount(keys >> 32, best).astype(np.float64)


def _tiles(
    cells: NDArray[np.int32], strengths: NDArray[np.float32]
) -> Iterator[tuple[int, int, int, int]]:
    rows, columns = cells.T
    count = -(-int(rows[-1] + 1 - rows[0]) // _TILE_BLOCKS)
    cuts = rows.searchsorted(np.linspace(rows[0], rows[-1] + 1, count + 1))
    for tile in map(slice, cuts, cuts[1:]):
        centre = columns[tile][strengths[tile].argmax()]
        near = columns[tile][abs(columns[tile] - centre) <= _WIDEST_TILE_BLOCKS // 2 + 10]
        yield int(rows[tile][0]), int(rows[tile][-1]) + 1, int(near.min()), int(near.max()) + 1
