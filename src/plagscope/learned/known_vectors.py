"""Sentences' vectors on disk, so that no worker and no later check encodes them again."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from plagscope.learned.encoder import SIZE, Encoder
from plagscope.runtime.atomic import write_file
from plagscope.text.hashing import hash_strings

Known = Mapping[int, NDArray[np.float16]]
"""By a hash of the sentence and its encoder's name."""

_PATTERN = "vectors-{}.npz"


@dataclass(frozen=True)
class KnowingEncoder:
    """Asks `encoder` only for what `file` lacks."""

    encoder: Encoder
    name: str
    file: Path | None

    def keys(self, sentences: Sequence[str]) -> list[int]:
        return list(hash_strings([f"{self.name} {each}" for each in sentences]).tolist())

    def encode(self, sentences: Sequence[str]) -> NDArray[np.float32]:
        known = load(self.file)
        vectors = [
            known[key] if key in known else self.encoder.encode([sentence])[0]
            for sentence, key in zip(sentences, self.keys(sentences), strict=True)
        ]
        return np.array(vectors, np.float32).reshape(-1, SIZE)


def latest(folder: Path) -> Path | None:
    return next(folder.glob(_PATTERN.format("*")), None)


@lru_cache(1)
def load(file: Path | None) -> Known:
    if file is None:
        return {}
    with np.load(file) as arrays:
        return dict(zip(arrays["keys"].tolist(), arrays["vectors"], strict=True))


def save(folder: Path, known: Known) -> Path:
    """In place of the folder's earlier file. It is named by its keys, as workers cache by name."""
    keys = np.array(sorted(known), np.uint64)
    earlier, file = (
        latest(folder),
        folder / _PATTERN.format(sha256(keys.tobytes()).hexdigest()[:16]),
    )
    if file != earlier:
        with io.BytesIO() as stream:
            np.savez(stream, keys=keys, vectors=np.array([known[key] for key in keys.tolist()]))
            write_file(file, stream.getvalue())
        if earlier:
            earlier.unlink()
    return file
