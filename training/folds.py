"""What is held out of training, which measuring must know too."""

import zlib
from pathlib import Path

from plagscope import store
from plagscope.model import Document
from plagscope.pan.files import read_text
from plagscope.retrieve import WORDS
from plagscope.retrieve.vector_layer import vector_layer
from plagscope.runtime.executors import open_executor
from training.corpora import CACHE, ROOT, corpus

FOLDS = 3
COLLECTION = "pan09-external"
PARAPHRASE_CORPORA = ("human-paraphrase", "llm-paraphrase", "heavy-paraphrase")
"""Each is also left out of training altogether, to show how new kinds of rewriting fare."""
HELD_OUT_MODELS = ROOT / "training" / "models"
"""Its .gitignore lets through those that `benchmarks.pan13` needs."""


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
