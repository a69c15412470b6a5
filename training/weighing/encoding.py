"""The sentence encoder with a memory on disk, as training reads the same sentences many times."""

import sqlite3
from collections.abc import Sequence
from functools import cache
from os import getpid

import numpy as np

from plagscope.learned import encoder
from training.corpora import CACHE


class RememberingEncoder:
    def encode(self, sentences: Sequence[str]) -> np.ndarray:
        memory = _memory(getpid())
        query = "SELECT vector FROM vectors WHERE sentence = ?"
        known = {s: row[0] for s in sentences for row in memory.execute(query, (s,))}
        if new := [sentence for sentence in dict.fromkeys(sentences) if sentence not in known]:
            vectors = encoder.OnnxEncoder(_folder()).encode(new).astype(np.float16)
            known.update(zip(new, map(bytes, vectors), strict=True))
            with memory:
                rows = ((sentence, known[sentence]) for sentence in new)
                memory.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
        stored = np.frombuffer(b"".join(known[sentence] for sentence in sentences), np.float16)
        return stored.reshape(-1, encoder.SIZE).astype(np.float32)


_folder = cache(encoder.fetch)


@cache
def _memory(process: int) -> sqlite3.Connection:
    memory = sqlite3.connect(CACHE / f"vectors-{encoder.REVISION[:8]}.sqlite", timeout=600)
    memory.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
        "CREATE TABLE IF NOT EXISTS vectors (sentence TEXT PRIMARY KEY, vector BLOB)"
    )
    return memory
