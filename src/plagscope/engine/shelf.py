"""An index made ready for one run's searches."""

import io
import secrets
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from plagscope import store
from plagscope.align.analysed import Analysed, analysed
from plagscope.align.fingerprints import BLOCK_WORDS
from plagscope.engine.engine import Engine
from plagscope.engine.opening import Hold
from plagscope.retrieve.collection import Collection
from plagscope.runtime.atomic import write_file
from plagscope.runtime.executors import map_ordered
from plagscope.text.analysis import AnalysedText
from plagscope.text.phrases import Phrases, any_of
from plagscope.weigh.pool import Pool
from plagscope.weigh.units import Units, unit_bounds

_MOST_WORDS_READ_WHOLE = 40_000
_POOLS_KEPT = 8


@dataclass(frozen=True)
class Shelf:
    """Small enough to send with every task. The index is opened where the task runs."""

    folder: Path
    given: tuple[Phrases, ...] = field(default=(), compare=False)
    """Wording that is set aside, in its texts and in those that are searched for."""
    holds_submissions: bool = False
    left_out: frozenset[str] = frozenset()
    """Ids of entries that no text is compared with."""
    translation_failure: str | None = None
    meanings: Path | None = None
    """Where the encoder's vectors for its texts are kept, if all of them are read."""
    run: str = field(default_factory=lambda: secrets.token_hex(8))
    spare: store.Spare | None = field(default=None, compare=False)
    """The layers that the index lacks, built for this run."""
    _hold: Hold = field(default_factory=Hold, compare=False, repr=False)

    def collection(self) -> Collection:
        """As last committed. It is opened anew only after a commit."""
        key = self.run, self.folder, len(self.spare.parts) if self.spare else 0
        return self._hold.collection(key, partial(Collection, self.folder, self.spare))

    def own_part(self, text: Analysed) -> Analysed:
        return text.without(any_of(self.given, text.words))

    def is_read_whole(self, collection: Collection) -> bool:
        """Submissions are, and a few sources. Of a collection, only what retrieval names is."""
        words = sum(collection.blocks) * BLOCK_WORDS
        return self.holds_submissions or words <= _MOST_WORDS_READ_WHOLE


def read_ahead(engine: Engine, shelf: Shelf, path: Path, executor: Executor) -> Shelf:
    """Encodes the English texts of a shelf that is read whole, once for all workers.

    What an earlier run has left at `path` is used again, where the same words are read.
    """
    collection = shelf.collection()
    if not (engine.encoder and shelf.is_read_whole(collection)):
        return shelf
    texts = [doc.text for entry, doc in collection.contents() if entry.id not in shelf.left_out]
    known = _load_meanings(path) if path.exists() else {}
    task = partial(_encoded, engine, shelf, frozenset(known))
    found = filter(None, map_ordered(executor, task, texts, "Reading for meaning"))
    meanings = {key: known[key] if vectors is None else vectors for key, vectors in found}
    with io.BytesIO() as file:
        np.savez(file, **meanings)  # type: ignore[arg-type]
        write_file(path, file.getvalue())
    return replace(shelf, meanings=path)


def whole_pool(engine: Engine, shelf: Shelf, collection: Collection, english: bool) -> Pool | None:
    """All of a shelf's texts by their numbers; None if they hold only given wording."""
    kept = _kept_pool(engine, replace(shelf, _hold=Hold()), collection.state, english)
    if not kept:
        kept.append(_read_pool(engine, shelf, collection, english))
    return kept[0]


@lru_cache(_POOLS_KEPT)
def _kept_pool(*key: object) -> list[Pool | None]:
    """A place for it, so that the cache does not hold the index's files open."""
    return []


def _read_pool(engine: Engine, shelf: Shelf, collection: Collection, english: bool) -> Pool | None:
    reader = engine.weigher(english).reader
    known = _load_meanings(shelf.meanings) if shelf.meanings and english else {}
    texts = {}
    for number, (entry, document) in enumerate(collection.contents()):
        words = shelf.own_part(analysed(document.text)).words
        if entry.id in shelf.left_out or not len(words):
            continue
        vectors = known.get(_key(words))
        texts[number] = (
            reader.read(words) if vectors is None else Units(words, unit_bounds(words), vectors)
        )
    return Pool(texts) if texts else None


def _load_meanings(path: Path) -> dict[str, NDArray[np.float16]]:
    with np.load(path) as arrays:
        return dict(arrays)


def _key(words: AnalysedText) -> str:
    return store.digest_of(f"{words.starts.tobytes().hex()} {words.text}")


def _encoded(
    engine: Engine, shelf: Shelf, known: frozenset[str], text: str
) -> tuple[str, NDArray[np.float16] | None] | None:
    """Its key, with its vectors unless they are known. None if the encoder cannot read it."""
    own = shelf.own_part(analysed(text))
    if not (len(own.words) and own.english):
        return None
    key = _key(own.words)
    return key, None if key in known else engine.weigher(True).reader.read(own.words).vectors
