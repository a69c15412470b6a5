"""Hashes of strings that are the same on every machine, so they can be stored."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from plagscope.runtime.kernels import kernel

SEED = np.uint64(0xCBF29CE484222325)
_ODD = np.uint64(0x9E3779B97F4A7C15)


@kernel
def mix(state: np.uint64, value: np.uint64) -> np.uint64:
    state = (state ^ value) * _ODD
    return state ^ (state >> np.uint64(29))


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype=np.uint32)


def packed(strings: Sequence[str]) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
    """All code points in one array, and the bounds of each string in it."""
    bounds = np.zeros(len(strings) + 1, np.int64)
    np.cumsum(np.fromiter(map(len, strings), np.int64, len(strings)), out=bounds[1:])
    return code_points("".join(strings)), bounds


def hash_strings(strings: Sequence[str]) -> NDArray[np.uint64]:
    return _hash_packed(*packed(strings))


@kernel
def _hash_packed(codes: NDArray[np.uint32], bounds: NDArray[np.int64]) -> NDArray[np.uint64]:
    hashes = np.empty(len(bounds) - 1, np.uint64)
    for string in range(len(hashes)):
        state = SEED
        for position in range(bounds[string], bounds[string + 1]):
            state = mix(state, np.uint64(codes[position]))
        hashes[string] = state
    return hashes


@kernel
def hash_ngrams(values: NDArray[np.uint64], size: int) -> NDArray[np.uint64]:
    """One hash for each run of `size` values."""
    hashes = np.empty(max(0, len(values) - size + 1), np.uint64)
    for first in range(len(hashes)):
        state = SEED
        for position in range(first, first + size):
            state = mix(state, values[position])
        hashes[first] = state
    return hashes


@kernel
def slot_of(table: NDArray[np.uint64], key: np.uint64) -> int:
    """Where `key` is or would go in an open-addressed table. Zero marks a free slot."""
    mask = np.uint64(len(table) - 1)
    slot = key & mask
    while table[slot] != key and table[slot] != 0:
        slot = (slot + np.uint64(1)) & mask
    return int(np.int64(slot))


@kernel
def hash_table(
    hashes: NDArray[np.uint64], room: int
) -> tuple[NDArray[np.uint64], NDArray[np.int32]]:
    """A table for `slot_of` with at least `room` slots, and each slot's position in `hashes`."""
    size = 16
    while size < room:
        size *= 2
    table = np.zeros(size, np.uint64)
    numbers = np.full(size, -1, np.int32)
    for number in range(len(hashes)):
        slot = slot_of(table, hashes[number])
        table[slot], numbers[slot] = hashes[number], number
    return table, numbers


@kernel
def number_distinct(hashes: NDArray[np.uint64]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """A small number for each hash, in order of appearance, and where each number first stands."""
    table, number_in = hash_table(hashes[:0], 2 * len(hashes))
    numbers = np.empty(len(hashes), np.int32)
    firsts = np.empty(len(hashes), np.int32)
    count = 0
    for position in range(len(hashes)):
        slot = slot_of(table, hashes[position])
        if table[slot] == 0:
            table[slot] = hashes[position]
            number_in[slot] = count
            firsts[count] = position
            count += 1
        numbers[position] = number_in[slot]
    return numbers, firsts[:count]
