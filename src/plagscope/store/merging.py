"""Joining segments' arrays, less some documents, a few megabytes at a time."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from plagscope.store.parts import Arrays

CHUNK_BYTES = 1 << 23
_LOW_HALF = np.uint64(0xFFFFFFFF)


class Thinned(NamedTuple):
    arrays: Arrays
    kept: NDArray[np.bool_]
    """For each of the segment's documents."""


class Chunks(NamedTuple):
    """An array that is made as it is written. Those of one item size are made in their order."""

    dtype: DTypeLike
    pieces: Iterable[NDArray[Any]]
    row_shape: tuple[int, ...] = ()


class Renumbering(NamedTuple):
    """Where one source's rows go."""

    first: int
    places: NDArray[np.int32] | None
    """Each row's place among the kept ones, or -1. None if all are kept."""

    def of(self, rows: NDArray[Any]) -> tuple[NDArray[np.int64], NDArray[np.bool_] | slice]:
        """The kept rows' new numbers, and which of `rows` those are."""
        if self.places is None:
            return rows.astype(np.int64) + self.first, slice(None)
        places = self.places[rows]
        kept = places >= 0
        return places[kept].astype(np.int64) + self.first, kept


def renumberings(kept: Sequence[NDArray[np.bool_]]) -> list[Renumbering]:
    firsts = np.cumsum([0, *(own.sum() for own in kept)]).tolist()
    return [
        Renumbering(first, None if own.all() else np.where(own, own.cumsum(dtype=np.int32) - 1, -1))
        for first, own in zip(firsts, kept, strict=False)
    ]


def bounds_of(sources: Sequence[Thinned], name: str) -> NDArray[np.int64]:
    """Joins arrays that hold where each document begins, and then where the last ends."""
    sizes = [np.diff(arrays[name])[kept] for arrays, kept in sources]
    return np.concatenate([[0], *sizes]).cumsum(dtype=np.int64)


def kept_within(source: Thinned, bounds: str) -> NDArray[np.bool_]:
    """For each of the rows that those bounds divide, whether its document is kept."""
    return source.kept.repeat(np.diff(source.arrays[bounds]))


def in_chunks(array: NDArray[Any]) -> Iterator[NDArray[Any]]:
    rows = max(1, CHUNK_BYTES // max(1, array[:1].nbytes))
    return (array[start : start + rows] for start in range(0, len(array), rows))


def merged_table(
    tables: Sequence[NDArray[np.uint64]], rows: Sequence[Renumbering]
) -> Iterator[NDArray[np.uint64]]:
    """Joins sorted tables that have a hash in the high half, and a row in the low half."""
    count = 1 + sum(table.nbytes for table in tables) // CHUNK_BYTES
    starts = [0] * len(tables)
    for chunk in range(1, count + 1):
        last = np.uint64(((chunk << 32) // count << 32) - 1)
        pieces = []
        for number, (table, own) in enumerate(zip(tables, rows, strict=True)):
            end = int(table.searchsorted(last, "right"))
            piece, starts[number] = table[starts[number] : end], end
            new, kept = own.of((piece & _LOW_HALF).view(np.int64))
            pieces.append(piece[kept] & ~_LOW_HALF | new.view(np.uint64))
        joined = np.concatenate(pieces)
        joined.sort()
        yield joined
