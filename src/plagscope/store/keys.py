"""Finding a segment's entries by a field, without parsing the rest."""

import zlib
from collections.abc import Iterable
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from plagscope.store.entries import Entry, encode_text

Field = Literal["id", "name", "author", "digest"]

_ROW = 0xFFFFFFFF


def keys_of(entries: Iterable[Entry]) -> NDArray[np.uint64]:
    """Sorted: the hash of a field in the high half, the entry's row in the low half."""
    keys = (
        _key(field, value) | row
        for row, entry in enumerate(entries)
        for field in get_args(Field)
        if (value := getattr(entry, field)) is not None
    )
    return np.sort(np.fromiter(keys, np.uint64))


def likely_rows(keys: NDArray[np.uint64], field: Field, values: Iterable[str]) -> list[int]:
    """In order. Hashes collide, so a few may hold another value."""
    rows = set()
    for value in values:
        wanted = _key(field, value)
        place = int(keys.searchsorted(np.uint64(wanted)))
        while place < len(keys) and (key := keys.item(place)) & ~_ROW == wanted:
            rows.add(key & _ROW)
            place += 1
    return sorted(rows)


def _key(field: Field, value: str) -> int:
    return zlib.crc32(encode_text(f"{field} {value}")) << 32
