"""The temporary indexes that hold a run's sources and submissions."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path

from plagscope import retrieve, store
from plagscope.model import Document
from plagscope.model.report import Origin


def shelved(document: Document, origin: Origin) -> Document:
    """The document as a temporary index holds it.

    An entry's id follows from its name, so the prefix lets a search skip one index's copy alone.
    """
    return replace(document, name=f"/{origin}/{document.name}")


def shelved_id(document: Document, origin: Origin) -> str:
    return store.entry_for(shelved(document, origin)).id


def shelved_name(entry: store.Entry) -> str:
    """The name that the document had before it was shelved."""
    return entry.name.split("/", 2)[2]


def shelve(
    folder: Path, documents: Iterable[Document], origin: Origin, executor: Executor
) -> list[store.Entry]:
    copies = (shelved(document, origin) for document in documents)
    return store.add(folder, copies, [retrieve.WORDS], executor).added
