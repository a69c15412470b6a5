"""What an index keeps to find passages by their meaning, in another language."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from usearch.index import Index

from plagscope.align.fingerprints import BLOCK_WORDS
from plagscope.align.hits import Hits, no_hits, strongest
from plagscope.align.languages import NONE, Languages, languages_of
from plagscope.learned import multilingual
from plagscope.learned.token_table import normalise
from plagscope.learned.vectors import WordVectors
from plagscope.model import Document
from plagscope.retrieve.word_layer import WORDS
from plagscope.runtime.kernels import kernel
from plagscope.store import Layer
from plagscope.store.parts import Arrays
from plagscope.text.analysis import AnalysedText, analyse
from plagscope.text.disguises import seen_through

NAME = "vectors"
SURE_OF_MEANING = 0.6
"""A cluster of hits this strong is always aligned."""

# A translation's blocks do not line up with its source's, so queries overlap by half.
_STEP = BLOCK_WORDS // 2
_CENTRE_PRIOR = 8
_NEIGHBOURS = 12
_LEAST_MARGIN = 0.05
# Up to this many blocks, trying them all is both quicker and surer than a graph.
_MOST_EXACT = 16_384
_QUERY_BATCH = 512
_CHUNK_WORDS = _STEP << 10


def vector_layer(model: str | None) -> Layer:
    """Its blocks are those of the word layer, so it is rebuilt whenever that is."""
    signature = f"{multilingual.load(model).signature} {WORDS.signature}"
    return Layer(NAME, signature, partial(_build, model))


def model_of(signature: str) -> str:
    return signature.partition(" ")[0]


def _build(model: str | None, documents: Sequence[Document]) -> dict[str, NDArray[Any]]:
    vectors = multilingual.load(model).vectors
    texts = (analyse(seen_through(document)) for document in documents)
    return vector_arrays([block_vectors(text, languages_of(text), vectors) for text in texts])


def block_vectors(
    text: AnalysedText, languages: Languages, vectors: WordVectors
) -> tuple[NDArray[np.int8], NDArray[np.uint16]]:
    windows, codes = _window_vectors(text, languages, vectors)
    return windows[::2].copy(), codes[::2]


def vector_arrays(
    documents: Sequence[tuple[NDArray[np.int8], NDArray[np.uint16]]],
) -> dict[str, NDArray[Any]]:
    """For each language, its blocks' numbers, and their vectors or a graph that holds them."""
    vectors, languages = (np.concatenate(column) for column in zip(*documents, strict=True))
    arrays: dict[str, NDArray[Any]] = {"languages": np.unique(languages[languages != NONE])}
    for code in arrays["languages"].tolist():
        blocks = arrays[f"blocks_{code}"] = np.flatnonzero(languages == code).astype(np.int32)
        if len(blocks) <= _MOST_EXACT:
            arrays[f"vectors_{code}"] = vectors[blocks]
        else:
            graph = Index(ndim=vectors.shape[1], metric="cos", dtype="i8", expansion_add=32)
            graph.add(np.arange(len(blocks)), vectors[blocks], threads=1)
            arrays[f"graph_{code}"] = np.frombuffer(graph.save() or b"", np.uint8)
    return arrays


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


def find_foreign_hits(
    text: AnalysedText,
    languages: Languages,
    vectors: WordVectors,
    shards: Sequence[Arrays],
    blocks: Sequence[int],
) -> Hits:
    """Blocks in other languages that stand out from the next nearest. Numbered as `find_hits`."""
    windows, codes = _window_vectors(text, languages, vectors)
    first_blocks = np.cumsum([0, *blocks])
    found = [no_hits()]
    for code in languages.present:
        asking = np.flatnonzero(codes == code)
        nearest = [
            (shard[f"blocks_{other}"][rows] + first_block, cosines)
            for shard, first_block in zip(shards, first_blocks, strict=False)
            for other in shard["languages"].tolist()
            if other != code and len(asking)
            for rows, cosines in [_nearest(shard, other, windows[asking])]
        ]
        if nearest:
            columns, cosines = (np.hstack(column) for column in zip(*nearest, strict=True))
            ranked = np.sort(cosines, axis=1)
            ordinary = ranked[:, -_NEIGHBOURS, None] if ranked.shape[1] >= _NEIGHBOURS else 0
            margins = (cosines - ordinary - _LEAST_MARGIN).astype(np.float32)
            queries, places = np.nonzero(margins > 0)
            cells = np.stack([asking[queries] // 2, columns[queries, places]], axis=1)
            found.append(Hits(cells.astype(np.int32), margins[queries, places]))
    return strongest(found)


def _nearest(
    shard: Arrays, code: int, queries: NDArray[np.int8]
) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    count = min(_NEIGHBOURS, len(shard[f"blocks_{code}"]))
    if f"graph_{code}" in shard:
        graph = Index(ndim=queries.shape[1], metric="cos", dtype="i8", expansion_search=256)
        graph.view(shard[f"graph_{code}"].data)
        matches = graph.search(queries, count, threads=1)
        shape = len(queries), count
        return matches.keys.astype(np.int64).reshape(shape), 1 - matches.distances.reshape(shape)
    stored = normalise(shard[f"vectors_{code}"].astype(np.float32))
    batches = np.split(
        normalise(queries.astype(np.float32)), range(0, len(queries), _QUERY_BATCH)[1:]
    )
    rows, cosines = zip(*(_largest(batch @ stored.T, count) for batch in batches), strict=True)
    return np.concatenate(rows), np.concatenate(cosines)


@kernel
def _largest(
    table: NDArray[np.float32], count: int
) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    columns = np.zeros((len(table), count), np.int64)
    values = np.full((len(table), count), -1, np.float32)
    for row in range(len(table)):
        weakest, least = 0, np.float32(-1)
        for column, value in enumerate(table[row]):
            if value > least:
                columns[row, weakest], values[row, weakest] = column, value
                weakest = int(values[row].argmin())
                least = values[row, weakest]
    return columns, values
