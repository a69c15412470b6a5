"""The embedders, with a memory on disk, as training reads the same sentences many times."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from os import getpid
from pathlib import Path

import numpy as np

from plagscope.learned import encoder, multilingual
from plagscope.learned.digests import digest
from plagscope.learned.vectors import shipped_vectors
from plagscope.weigh.units import Embedder, Meanings
from training.corpora import CACHE


@cache
def embedder(meanings: Meanings) -> Embedder:
    if meanings == Meanings.WORD_VECTORS:
        return Embedder(shipped_vectors())
    is_english = meanings == Meanings.ENGLISH_ENCODER
    folder = encoder.fetch() if is_english else multilingual.fetch_encoder(None)
    name = digest(folder / file for file in encoder.FILES)
    return Embedder(shipped_vectors(), _RememberingEncoder(folder, name), meanings)


@cache
def translation_embedder() -> Embedder:
    return Embedder(multilingual.load(None).vectors)


@dataclass(frozen=True)
class _RememberingEncoder:
    folder: Path
    name: str

    def encode(self, sentences: Sequence[str]) -> np.ndarray:
        memory = _memory(self.name, getpid())
        query = "SELECT vector FROM vectors WHERE sentence = ?"
        known = {s: row[0] for s in sentences for row in memory.execute(query, (s,))}
        if new := [sentence for sentence in dict.fromkeys(sentences) if sentence not in known]:
            vectors = encoder.OnnxEncoder(self.folder).encode(new).astype(np.float16)
            known.update(zip(new, map(bytes, vectors), strict=True))
            with memory:
                rows = ((sentence, known[sentence]) for sentence in new)
                memory.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
        stored = np.frombuffer(b"".join(known[sentence] for sentence in sentences), np.float16)
        return stored.reshape(-1, encoder.SIZE).astype(np.float32)


@cache
def _memory(name: str, process: int) -> sqlite3.Connection:
    memory = sqlite3.connect(CACHE / f"sentences-{name}.sqlite", timeout=600)
    memory.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
        "CREATE TABLE IF NOT EXISTS vectors (sentence TEXT PRIMARY KEY, vector BLOB)"
    )
    return memory
