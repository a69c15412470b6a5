"""The index of earlier assignments, which follows the records and needs no care."""

import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from plagscope import store
from plagscope.app.records import texts
from plagscope.app.records.workspace import Workspace
from plagscope.model import Document, PlagscopeError
from plagscope.retrieve import WORDS, Vectors, carried_vectors


def archive_of(workspace: Workspace, wanted: Sequence[sqlite3.Row], executor: Executor) -> Path:
    """The index, made to hold just these rows of `texts.earlier_work`."""
    folder = workspace.cache / "archive"
    held = {_key(entry): entry for entry in _entries(folder)}
    missing = {(r["name"], r["author"], r["digest"], r["label"]): r for r in wanted}
    if unwanted := [entry for key, entry in held.items() if missing.pop(key, None) is None]:
        store.remove(folder, lambda _: unwanted, [WORDS], executor, carried_vectors)
    by_label = sorted(missing.values(), key=lambda row: row["label"])
    for label, rows in groupby(by_label, lambda row: row["label"]):
        documents = _documents(workspace, list(rows))
        store.add(folder, documents, [WORDS], executor, label, further=Vectors())
    if held:
        # An earlier release may have built it.
        store.update(folder, [WORDS], executor, carried_vectors)
    return folder


def _entries(folder: Path) -> Sequence[store.Entry]:
    with suppress(PlagscopeError):
        return store.open_index(folder).entries
    shutil.rmtree(folder, ignore_errors=True)
    return ()


def _key(entry: store.Entry) -> tuple[str, str | None, str, str | None]:
    return entry.name, entry.author, entry.digest, entry.label


def _documents(workspace: Workspace, rows: Sequence[sqlite3.Row]) -> Iterator[Document]:
    for row in rows:
        with workspace.reading() as database:
            content = texts.content_of(texts.find(database, row["id"]))
        assert isinstance(content, Document)
        yield replace(content, name=row["name"], author=row["author"])
