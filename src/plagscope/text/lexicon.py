"""What is known about each distinct word, worked out once in a process."""

import threading
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plagscope.runtime.kernels import kernel
from plagscope.text.hashing import hash_strings, hash_table, number_distinct, slot_of
from plagscope.text.pieces import shipped_pieces
from plagscope.text.tokens import UNSPACED
from plagscope.text.words import plain_spelling, skeleton, stems

Describe = Callable[[Sequence[str]], NDArray[Any]]

_MOST_WORDS = 400_000
_FORMS = np.dtype([("word", np.uint64), ("stem", np.uint64), ("weight", np.float32)], align=True)


class Lexicon:
    """Numbers spellings as they are met. Rows are never changed, so any thread may keep them."""

    def __init__(self) -> None:
        self.spellings: list[str] = []
        self._table, self._numbers = hash_table(np.empty(0, np.uint64), 1 << 16)
        self._columns: dict[Describe, tuple[NDArray[Any], NDArray[np.bool_]]] = {}
        self._lock = threading.Lock()

    def rows(
        self,
        text: str,
        starts: NDArray[np.int32],
        ends: NDArray[np.int32],
        hashes: NDArray[np.uint64],
    ) -> NDArray[np.int32]:
        numbers, firsts = number_distinct(hashes)
        with self._lock:
            room = 2 * (len(self.spellings) + len(firsts))
            if room > len(self._table):
                self._table, self._numbers = hash_table(self._hashes_by_row(), 2 * room)
            rows = _number(self._table, self._numbers, hashes[firsts], len(self.spellings))
            new = firsts[rows >= len(self.spellings)]
            self.spellings += [
                plain_spelling(text[start:end])
                for start, end in zip(starts[new].tolist(), ends[new].tolist(), strict=True)
            ]
        return np.take(rows, numbers)

    def _hashes_by_row(self) -> NDArray[np.uint64]:
        used = self._numbers >= 0
        return self._table[used][self._numbers[used].argsort()]

    def column(self, describe: Describe, rows: NDArray[np.int32]) -> NDArray[Any]:
        """A table with `describe`'s answer for each of `rows`. Other rows may be blank."""
        with self._lock:
            values, filled = self._columns.get(describe) or (describe([]), np.zeros(0, np.bool_))
            if len(filled) < len(self.spellings):
                room = max(2 * len(self.spellings), 1 << 16)
                values, filled = _grown(values, room), _grown(filled, room)
                self._columns[describe] = values, filled
            missing = rows[~filled[rows]]
            if len(missing):
                missing = np.unique(missing)
                values[missing] = describe([self.spellings[row] for row in missing.tolist()])
                filled[missing] = True
        return values


@kernel
def _number(
    table: NDArray[np.uint64], numbers: NDArray[np.int32], hashes: NDArray[np.uint64], count: int
) -> NDArray[np.int32]:
    rows = np.empty(len(hashes), np.int32)
    for place in range(len(hashes)):
        slot = slot_of(table, hashes[place])
        if numbers[slot] < 0:
            table[slot], numbers[slot] = hashes[place], count
            count += 1
        rows[place] = numbers[slot]
    return rows


def _grown(array: NDArray[Any], length: int) -> NDArray[Any]:
    grown = np.zeros((length, *array.shape[1:]), array.dtype)
    grown[: len(array)] = array
    return grown


def forms(spellings: Sequence[str]) -> NDArray[Any]:
    """The hashes under which each word is compared, and its weight."""
    described = np.empty(len(spellings), _FORMS)
    skeletons = [skeleton(spelling) for spelling in spellings]
    described["word"] = hash_strings(skeletons)
    described["stem"] = hash_strings(stems(skeletons))
    # An article costs about 7, a common noun 12 and a word of several pieces more than 15.
    rarity = np.clip((shipped_pieces().split(spellings).costs - 7) / 8, 0.04, 1)
    described["weight"] = rarity * [_share_of_a_word(spelling) for spelling in spellings]
    return described


def _share_of_a_word(spelling: str) -> float:
    if spelling.isdigit():
        return 0.7
    if spelling.isascii() or not UNSPACED.match(spelling):
        return 1.0
    return 0.8 if spelling >= "\u3400" else 0.45


_newest = cache(Lexicon)


def current_lexicon() -> Lexicon:
    """The process's lexicon; a full one is left to the texts that still use it."""
    if len(_newest().spellings) > _MOST_WORDS:
        _newest.cache_clear()
    return _newest()
