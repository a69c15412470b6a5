"""A toy layer and short-hands for the store's tests."""

import numpy as np

from plagscope import store
from plagscope.model import Document
from plagscope.runtime.executors import InProcess

HERE = InProcess()


def _shout(documents):
    """Holds the text in another form, so that a test can look for it after a removal."""
    return _packed([doc.text.upper().encode("utf-8", "surrogatepass") for doc in documents])


def _packed(texts):
    bounds = np.cumsum([0, *map(len, texts)])
    return {"capitals": np.frombuffer(b"".join(texts), np.uint8), "bounds": bounds}


def _merge(sources):
    return _packed(
        [
            arrays["capitals"][slice(*arrays["bounds"][row : row + 2])].tobytes()
            for arrays, kept in sources
            for row in np.flatnonzero(kept)
        ]
    )


SHOUT = store.Layer("shout", "1", _shout, _merge)


def give_layer(folder, name, signature, build):
    """For segments that are too few and small to be merged."""
    store.update(folder, [store.Layer(name, signature, build, None)], HERE)


def add(folder, texts, **options):
    documents = [Document(name, text) for name, text in texts.items()]
    return store.add(folder, documents, [SHOUT], HERE, **options)


def remove(folder, *names):
    return store.remove(
        folder, lambda entries: [e for e in entries if e.name in names], [SHOUT], HERE
    )


def documents_of(snapshot):
    """Every document, after checking that each segment's layer is that of its documents."""
    found = []
    for segment in snapshot.segments:
        documents = [segment.document(row) for row in range(len(segment.entries))]
        assert segment.arrays("shout")["capitals"].data == _shout(documents)["capitals"].data
        found += documents
    return found


def contents(folder):
    return sorted((found.name, found.text) for found in documents_of(store.open_index(folder)))


def files_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}
