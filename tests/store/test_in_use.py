"""An index where a mapped file cannot be deleted, as on Windows."""

import subprocess
import sys
from pathlib import Path

import pytest

from plagscope import store
from plagscope.model import PlagscopeError
from tests.store.support import HERE, SHOUT, add, contents, documents_of, files_of, remove
from tests.systems import refuse_to_delete_mapped_files

ERASURES = {
    "replace": lambda folder: add(folder, {"a": "another"}, replace=True),
    "remove": lambda folder: remove(folder, "a"),
}
WRITER = """if True:
    import pathlib, sys
    from plagscope.store import sizes
    from tests.store.support import add
    sizes.SEGMENTS_BEFORE_MERGE = 3
    for number in range(15):
        add(pathlib.Path(sys.argv[1]), {f"{sys.argv[2]}{number}{half}": "text" for half in "xy"})"""


@pytest.fixture
def index(folder, monkeypatch, tiny_segments):
    refuse_to_delete_mapped_files(monkeypatch)
    add(folder, {"a": "amber", "b": "brittle"})
    return folder


def holds_amber(folder):
    return b"amber" in b"".join(files_of(folder).values()).lower()


@pytest.mark.parametrize("erase", ERASURES.values(), ids=ERASURES)
def test_a_writer_is_not_in_its_own_way(index, erase):
    erase(index)
    assert not holds_amber(index)


def test_a_merge_leaves_a_readers_files_to_a_later_write(index):
    reader = store.open_index(index)
    for name in "cd":
        add(index, {name: "text"})
    assert len(store.verify(index).leftovers) == 2
    assert [document.name for document in documents_of(reader)] == ["a", "b"]
    del reader
    add(index, {"e": "text"})
    assert store.verify(index).leftovers == ()
    assert [name for name, _ in contents(index)] == list("abcde")


@pytest.mark.parametrize("erase", ERASURES.values(), ids=ERASURES)
def test_an_erasure_that_a_reader_holds_up_says_so_and_its_advice_works(index, erase):
    reader = store.open_index(index)
    with pytest.raises(PlagscopeError, match=r"still on the disk.*index update"):
        erase(index)
    assert ("a", "amber") not in contents(index)
    assert holds_amber(index)
    del reader
    store.update(index, [SHOUT], HERE)
    assert not holds_amber(index)


def test_two_writers_commit_while_a_reader_keeps_opening_the_index(folder):
    add(folder, {})
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, folder, who], cwd=Path(__file__).parents[2])
        for who in "pq"
    ]
    while any(writer.poll() is None for writer in writers):
        assert len(contents(folder)) % 2 == 0
    assert [writer.returncode for writer in writers] == [0, 0]
    assert len(contents(folder)) == 60
