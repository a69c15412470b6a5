"""What an index keeps to find passages by their meaning, in another language."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.align.analysed import analysed
from plagscope.align.fingerprints import BLOCK_WORDS
from plagscope.align.hits import Hits, strongest
from plagscope.align.languages import NONE, Languages
from plagscope.learned import multilingual
from plagscope.learned.token_table import normalise
from plagscope.learned.vectors import WordVectors
from plagscope.model import Document
from plagscope.retrieve.word_layer import WORDS, languages_in
from plagscope.runtime.kernels import kernel
from plagscope.store import Layer
from plagscope.store.merging import (
    Chunks,
    Renumbering,
    Thinned,
    bounds_of,
    in_chunks,
    kept_within,
    renumberings,
)
from plagscope.store.parts import Arrays
from plagscope.store.writing import Contents
from plagscope.text.analysis import AnalysedText
from plagscope.text.disguises import seen_through

NAME = "vectors"
SURE_OF_MEANING = 0.6
"""A cluster of hits this strong is always aligned."""

# A translation's blocks do not line up with its source's, so queries overlap by half.
_STEP = BLOCK_WORDS // 2
_CENTRE_PRIOR = 8
_NEIGHBOURS = 12
_LEAST_MARGIN = 0.05
_QUERY_BATCH, _STORED_BATCH = 1024, 2048
_CHUNK_WORDS = _STEP << 10
# Its blocks are those of the word layer, so it is rebuilt whenever that is.
_RECIPE = f"{WORDS.signature}.1"


def vector_layer(model: str | None) -> Layer:
    signature = f"{multilingual.load(model).signature} {_RECIPE}"
    return Layer(NAME, signature, partial(_build, model), _merge)


def carried(signature: str) -> list[Layer]:
    """The layer of a model that is not at hand, unless another release built it otherwise."""
    return [Layer(NAME, signature, None, _merge)] if signature.endswith(f" {_RECIPE}") else []


def same_model(signature: str, other: str) -> bool:
    return signature.partition(" ")[0] == other.partition(" ")[0]


def _build(model: str | None, documents: Sequence[Document]) -> dict[str, NDArray[Any]]:
    vectors = multilingual.load(model).vectors
    texts = (analysed(seen_through(document)) for document in documents)
    return vector_arrays([block_vectors(*text, vectors) for text in texts])


def block_vectors(
    text: AnalysedText, languages: Languages, vectors: WordVectors
) -> tuple[NDArray[np.int8], NDArray[np.uint16]]:
    windows, codes = _window_vectors(text, languages, vectors)
    return windows[::2].copy(), codes[::2]


def vector_arrays(
    documents: Sequence[tuple[NDArray[np.int8], NDArray[np.uint16]]],
) -> dict[str, NDArray[Any]]:
    """For each language, its blocks' numbers and vectors."""
    vectors, languages = (np.concatenate(column) for column in zip(*documents, strict=True))
    arrays: dict[str, NDArray[Any]] = {
        "first_blocks": np.cumsum([0, *(len(codes) for _, codes in documents)], dtype=np.int64),
        "languages": np.unique(languages[languages != NONE]),
    }
    for code in arrays["languages"].tolist():
        blocks = arrays[f"blocks_{code}"] = np.flatnonzero(languages == code).astype(np.int32)
        arrays[f"vectors_{code}"] = vectors[blocks]
    return arrays


def _merge(sources: Sequence[Thinned]) -> Contents:
    places = renumberings([kept_within(source, "first_blocks") for source in sources])
    merged: dict[str, NDArray[Any] | Chunks] = {"first_blocks": bounds_of(sources, "first_blocks")}
    languages = []
    for code in sorted(languages_in(source.arrays for source in sources)):
        holders = [
            (arrays[f"blocks_{code}"], arrays[f"vectors_{code}"], own)
            for (arrays, _), own in zip(sources, places, strict=True)
            if code in arrays["languages"]
        ]
        blocks = np.concatenate([own.of(blocks)[0] for blocks, _, own in holders])
        if len(blocks):
            languages.append(code)
            merged[f"blocks_{code}"] = blocks.astype(np.int32)
            merged[f"vectors_{code}"] = Chunks(
                np.int8, _kept_vectors(holders), holders[0][1].shape[1:]
            )
    return merged | {"languages": np.array(languages, np.uint16)}


def _kept_vectors(
    holders: Sequence[tuple[NDArray[np.int32], NDArray[np.int8], Renumbering]],
) -> Iterator[NDArray[np.int8]]:
    for blocks, vectors, places in holders:
        start = 0
        for chunk in in_chunks(vectors):
            yield chunk[places.of(blocks[start : start + len(chunk)])[1]]
            start += len(chunk)


def _window_vectors(
    text: AnalysedText, languages: Languages, vectors: WordVectors
) -> tuple[NDArray[np.int8], NDArray[np.uint16]]:
    table = vectors.of(text)
    windows = np.zeros((-(-len(text) // _STEP), table.shape[1]), np.float32)
    for first in range(0, len(text), _CHUNK_WORDS):
        chunk = slice(first, first + _CHUNK_WORDS)
        weighted = table[text.rows[chunk]] * text.weights[chunk, None]
        halves = np.add.reduceat(weighted, np.arange(0, len(weighted), _STEP))
        windows[first // _STEP :][: len(halves)] = halves
    windows[:-1] += windows[1:]
    normalise(windows)
    codes = languages.by_block(_STEP)
    for code in languages.present:
        own = codes == code
        windows[own] -= windows[own].sum(axis=0) / (own.sum() + _CENTRE_PRIOR)
    return np.clip(np.rint(normalise(windows) * 400), -127, 127).astype(np.int8), codes


class Neighbours(NamedTuple):
    """For each window of a text, its nearest blocks in other languages, numbered as `find_hits`."""

    windows: NDArray[np.int64]
    blocks: NDArray[np.int64]
    cosines: NDArray[np.float32]
    ordinary: NDArray[np.float32]
    """The cosine that chance gives that window."""

    def standing_out(self) -> Hits:
        margins = self.cosines - self.ordinary - np.float32(_LEAST_MARGIN)
        cells = np.stack([self.windows // 2, self.blocks], axis=1).astype(np.int32)
        return strongest([Hits(cells[margins > 0], margins[margins > 0])])

    def likeliest(self, count: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Each one's window, by its middle word, and its block."""
        best = np.argsort(self.ordinary / 2 - self.cosines, kind="stable")[:count]
        return (self.windows[best] + 1) * _STEP, self.blocks[best]


def find_neighbours(
    text: AnalysedText,
    languages: Languages,
    vectors: WordVectors,
    shards: Sequence[Arrays],
    blocks: Sequence[int],
    skipped: Sequence[tuple[int, int]] = (),
) -> Neighbours:
    """The sorted, half-open ranges of blocks in `skipped` are passed over."""
    windows, codes = _window_vectors(text, languages, vectors)
    first_blocks, edges = np.cumsum([0, *blocks]), np.array(skipped, np.int64).ravel()
    found = [Neighbours(*np.empty((2, 0), np.int64), *np.empty((2, 0), np.float32))]
    for code in sorted(languages.present):
        asking = np.flatnonzero(codes == code)
        nearest = [
            (numbers[rows], cosines)
            for shard, first_block in zip(shards, first_blocks, strict=False)
            for other in shard["languages"].tolist()
            if other != code and len(asking)
            for numbers in [shard[f"blocks_{other}"] + first_block]
            for closed in [edges.searchsorted(numbers, "right") % 2 == 1]
            for rows, cosines in [_nearest(shard[f"vectors_{other}"], closed, windows[asking])]
        ]
        if nearest:
            columns, cosines = (np.hstack(column) for column in zip(*nearest, strict=True))
            ranked = np.sort(cosines, axis=1)
            has_enough = ranked.shape[1] >= _NEIGHBOURS
            ordinary = ranked[:, -_NEIGHBOURS] if has_enough else ranked[:, 0] * 0
            queries, places = np.nonzero((cosines >= ordinary[:, None]) & (cosines > 0))
            own = columns[queries, places], cosines[queries, places], ordinary[queries].clip(0)
            found.append(Neighbours(asking[queries], *own))
    return Neighbours(*map(np.concatenate, zip(*found, strict=True)))


def _nearest(
    stored: NDArray[np.int8], closed: NDArray[np.bool_], queries: NDArray[np.int8]
) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    rows = np.zeros((len(queries), min(_NEIGHBOURS, len(stored))), np.int64)
    cosines = np.full(rows.shape, -1, np.float32)
    asked = normalise(queries.astype(np.float32))
    for first in range(0, len(stored), _STORED_BATCH):
        held = normalise(stored[first : first + _STORED_BATCH].astype(np.float32))
        held[closed[first : first + _STORED_BATCH]] = 0
        for start in range(0, len(asked), _QUERY_BATCH):
            batch = slice(start, start + _QUERY_BATCH)
            _keep_largest(asked[batch] @ held.T, first, rows[batch], cosines[batch])
    return rows, cosines


@kernel
def _keep_largest(
    table: NDArray[np.float32], first: int, columns: NDArray[np.int64], values: NDArray[np.float32]
) -> None:
    """Updates each row's largest values so far. The table's columns count from `first`."""
    for row in range(len(table)):
        weakest = int(values[row].argmin())
        least = values[row, weakest]
        for column, value in enumerate(table[row]):
            if value > least:
                columns[row, weakest], values[row, weakest] = first + column, value
                weakest = int(values[row].argmin())
                least = values[row, weakest]
