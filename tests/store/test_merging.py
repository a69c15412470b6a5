"""A merged or thinned segment is, byte for byte, what building it afresh gives."""

import tempfile
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plagscope import store
from plagscope.model import Document, PlagscopeError
from plagscope.retrieve import WORDS, carried_vectors
from plagscope.retrieve.vector_layer import vector_layer
from plagscope.store import merging, sizes, writer
from tests.check.prose import PASSAGES
from tests.engine.test_translation import GERMAN, RUSSIAN, fetched  # noqa: F401
from tests.store.support import HERE, SHOUT, add, contents

TEXTS = ["", "Two words", GERMAN, RUSSIAN, f"{PASSAGES[0]} {GERMAN}", " ".join(PASSAGES[:4])]


def _arrays(folder):
    (segment,) = store.open_index(folder).segments
    parts = {name: dict(segment.arrays(name)) for name in segment.record.layers}
    return {
        "counts": (segment.record.entries, segment.record.characters),
        **parts,
        **segment.columns,
    }


@pytest.mark.usefixtures("fetched")
@settings(max_examples=25)
@given(
    drawn=st.lists(st.tuples(st.sampled_from(TEXTS), st.booleans()), min_size=1, max_size=6),
    vectors_come_later=st.booleans(),
)
@mock.patch.object(merging, "CHUNK_BYTES", 700)
@mock.patch.multiple(sizes, SEGMENTS_BEFORE_MERGE=2, _MOST_TIMES_THE_REST=10**6)
def test_merging_and_erasing_give_the_arrays_of_a_fresh_build(drawn, vectors_come_later):
    layers = [WORDS, vector_layer(None)]
    documents = [Document(str(n), text, f"s{n}") for n, (text, _) in enumerate(drawn)]
    documents.append(Document("kept", PASSAGES[5]))
    erased = {str(n) for n, (_, goes) in enumerate(drawn) if goes}
    with tempfile.TemporaryDirectory() as name:
        merged, fresh = Path(name, "merged"), Path(name, "fresh")
        with mock.patch.object(writer, "SEGMENT_ENTRIES", 2):
            store.add(merged, documents, layers[:1] if vectors_come_later else layers, HERE)
            store.update(merged, layers, HERE)
        choose = lambda entries: [entry for entry in entries if entry.name in erased]  # noqa: E731
        store.remove(merged, choose, [WORDS], HERE, carried_vectors)
        store.add(fresh, [each for each in documents if each.name not in erased], layers, HERE)
        np.testing.assert_equal(_arrays(merged), _arrays(fresh))


def test_a_large_segment_is_not_copied_for_a_few_essays(folder, tiny_segments, monkeypatch):
    monkeypatch.setattr(sizes, "BATCHES_IN_A_SEGMENT", 40)
    add(folder, {str(n): "x" * 60 for n in range(9)})
    (large,) = store.open_index(folder).segments
    for name in "abcdef":
        add(folder, {name: "few"})
    assert store.open_index(folder).segments[0].name == large.name
    assert len(store.open_index(folder).segments) <= 3
    assert len(contents(folder)) == 15


def test_a_damaged_layer_is_not_copied_into_a_new_segment(folder):
    add(folder, {"a": "amber", "b": "brittle"})
    (path,) = folder.glob("*.shout.*")
    path.write_bytes(path.read_bytes().replace(b"AMBER", b"EMBER"))
    with pytest.raises(PlagscopeError, match=path.name):
        store.remove(folder, lambda entries: entries[1:], [SHOUT], HERE)
