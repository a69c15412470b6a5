"""Exact n-gram matches between a text and a collection, for the 2009 reference detectors."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]

_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Ngrams(NamedTuple):
    """In text order, each with the characters of the original text that it covers."""

    hashes: NDArray[np.uint64]
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]


class Matches(NamedTuple):
    """Equal n-grams, as positions among the text's and among the whole collection's."""

    source: Integers
    here: Integers
    there: Integers

    def take(self, rows: Integers | slice) -> "Matches":
        return Matches(self.source[rows], self.here[rows], self.there[rows])


def character_ngrams(text: str, n: int) -> Ngrams:
    codes = _code_points(_folded(text))
    is_letter = codes != ord(" ")
    offsets = np.flatnonzero(is_letter | np.append(False, is_letter)[:-1])
    return _ngrams(codes[offsets].astype(np.uint64), offsets, offsets + 1, n)


def word_ngrams(text: str, n: int) -> Ngrams:
    folded = _folded(text)
    edges = np.flatnonzero(np.diff(_code_points(f" {folded} ") != ord(" ")))
    words = np.fromiter(map(zlib.crc32, folded.encode().split()), np.uint64)
    return _ngrams(words, edges[::2], edges[1::2], n)


def _folded(text: str) -> str:
    """Lower-case letters and digits, with a space for all else. No offset moves."""
    return text.translate({ord(c): c.lower()[0] if c.isalnum() else " " for c in set(text)})


def _code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def _ngrams(units: NDArray[np.uint64], starts: Integers, ends: Integers, n: int) -> Ngrams:
    count = max(0, len(units) - n + 1)
    hashes = np.zeros(count, np.uint64)
    for shift in range(n):
        hashes += units[shift : shift + count]
        hashes *= _MIXER
    return Ngrams(hashes, starts[:count].astype(np.int32), ends[n - 1 :].astype(np.int32))


class NgramIndex:
    """An inverted index of at least one source: one look-up compares a text with them all."""

    def __init__(self, sources: Iterable[Ngrams]) -> None:
        listed = list(sources)
        self.size = len(listed)
        self.bounds = np.cumsum([0, *(len(source.hashes) for source in listed)])
        frequencies = (np.unique(source.hashes, return_counts=True)[1] for source in listed)
        self.distinct, self.norms = np.array([(len(f), np.linalg.norm(f)) for f in frequencies]).T
        self.hashes, self.starts, self.ends = map(np.concatenate, zip(*listed, strict=True))
        del listed
        self.positions = np.argsort(self.hashes, kind="stable")
        self.hashes.sort()


class NgramHits:
    """Every occurrence in the collection of each distinct n-gram of one text."""

    def __init__(self, text: Ngrams, collection: NgramIndex) -> None:
        self._collection = collection
        self._positions = np.argsort(text.hashes, kind="stable")
        distinct, self._first, self._frequency = np.unique(
            text.hashes[self._positions], return_index=True, return_counts=True
        )
        self._ngram, rows = _ranges(
            np.searchsorted(collection.hashes, distinct, "left"),
            np.searchsorted(collection.hashes, distinct, "right"),
        )
        self._there = collection.positions[rows]
        self._source = np.searchsorted(collection.bounds, self._there, "right") - 1
        # Counts which occurrence of its n-gram in its source each row is, from 0.
        row = np.arange(len(rows))
        is_first = np.diff(self._ngram * collection.size + self._source, prepend=-1) != 0
        self._occurrence = row - np.maximum.accumulate(row * is_first)

    def shared(self) -> Integers:
        """The number of distinct n-grams that each source shares with the text."""
        return np.bincount(self._source[self._occurrence == 0], minlength=self._collection.size)

    def jaccard(self) -> NDArray[np.float64]:
        shared = self.shared()
        either = len(self._frequency) + self._collection.distinct - shared
        return np.asarray(shared / np.maximum(either, 1))

    def cosine(self) -> NDArray[np.float64]:
        dots = np.bincount(self._source, self._frequency[self._ngram], self._collection.size)
        norms = np.linalg.norm(self._frequency) * self._collection.norms
        return np.asarray(dots / np.maximum(norms, 1))

    def matches(self, candidates: Integers, reach: int) -> Matches:
        """Pair an n-gram's k-th occurrence in a candidate with its (k ± reach)-th in the text.

        Pairing every occurrence with every other would be quadratic on repetitive text.
        """
        rows = np.flatnonzero(np.isin(self._source, candidates))
        ngram, occurrence = self._ngram[rows], self._occurrence[rows]
        pair, partner = _ranges(
            np.maximum(occurrence - reach, 0),
            np.minimum(occurrence + reach + 1, self._frequency[ngram]),
        )
        here = self._positions[self._first[ngram[pair]] + partner]
        return Matches(self._source[rows[pair]], here, self._there[rows[pair]])


def _ranges(starts: Integers, ends: Integers) -> tuple[Integers, Integers]:
    """All members of all the half-open ranges: which range each is in, and its value."""
    lengths = np.maximum(ends - starts, 0)
    owner = np.repeat(np.arange(len(lengths)), lengths)
    return owner, np.arange(len(owner)) + (starts - np.cumsum(lengths) + lengths)[owner]
