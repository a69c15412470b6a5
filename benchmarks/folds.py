"""The split of `pan09-external`, shared by training and measuring."""

import zlib
from pathlib import Path

from benchmarks.corpora import CACHE, corpus
from plagscope import store
from plagscope.model import Document
from plagscope.pan.files import read_text
from plagscope.retrieve import WORDS
from plagscope.retrieve.vector_layer import vector_layer
from plagscope.runtime.executors import open_executor

FOLDS = 3
COLLECTION = "pan09-external"
HELD_OUT_MODELS = CACHE / "models"


def fold_of(suspicious: str) -> int:
    return zlib.crc32(suspicious.encode()) % FOLDS


def collection_index() -> Path:
    """The collection's sources, indexed once."""
    folder = CACHE / "collection-index"
    sources = sorted((corpus(COLLECTION) / "src").iterdir())
    with open_executor(None) as executor:
        documents = (Document(path.name, read_text(path)) for path in sources)
        store.add(folder, documents, [WORDS, vector_layer(None)], executor)
    return folder
