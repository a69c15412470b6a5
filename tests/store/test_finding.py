from pathlib import Path
from unittest import mock

from plagscope import store
from plagscope.model import Document
from plagscope.store import keys, segment
from tests.store.support import HERE

DOCUMENTS = [Document(f"{n}.txt", f"text {n}", f"s{n % 50}" if n else None) for n in range(200)]


def test_an_authors_documents_are_found_without_parsing_the_other_entries(folder):
    for half in (DOCUMENTS[:100], DOCUMENTS[100:]):
        store.add(folder, half, [], HERE, "2030")
    with mock.patch.object(segment, "Entry", wraps=store.Entry) as parsed:
        found = list(store.open_index(folder).documents_by(["s7", "s9", "nobody"]))
    expected = [document for document in DOCUMENTS if document.author in ("s7", "s9")]
    assert found == [(store.entry_for(document, "2030"), document) for document in expected]
    assert parsed.call_count <= 2 * len(expected)


def test_entries_whose_hashes_collide_are_told_apart(folder):
    with mock.patch.object(keys, "_key", return_value=0):
        store.add(folder, DOCUMENTS, [], HERE)
        assert store.open_index(folder).find("name", ["3.txt"]) == [store.entry_for(DOCUMENTS[3])]


def test_an_index_without_keys_is_searched_all_the_same():
    snapshot = store.open_index(Path(__file__).with_name("version-1"))
    assert [entry.name for entry, _ in snapshot.documents_by(["s1042"])] == [
        "class.zip/Zoë/essay.pdf"
    ]
