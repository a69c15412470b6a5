import pytest

from plagscope import store
from plagscope.model import PlagscopeError
from tests.store.support import HERE, SHOUT, add, contents, files_of, remove

TEXTS = {"a": "amber waves", "b": "brittle stars", "c": "cold harbour"}


def _flip(path, position):
    data = bytearray(path.read_bytes())
    data[position] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize("pattern", ["manifest.json", "*.documents.*", "*.shout.*"])
@pytest.mark.parametrize(
    "harm",
    [
        lambda path: _flip(path, -9),
        lambda path: _flip(path, 0),
        lambda path: path.write_bytes(path.read_bytes()[:40]),
        lambda path: path.write_bytes(b""),
        lambda path: path.unlink(),
    ],
    ids=["late bit", "first bit", "cut", "emptied", "deleted"],
)
def test_verify_names_the_damaged_file(folder, pattern, harm):
    add(folder, TEXTS)
    (path,) = folder.glob(pattern)
    harm(path)
    assert [damaged for damaged, _ in store.verify(folder).damaged] == [path]


def test_no_flipped_bit_gives_wrong_text_or_an_obscure_error(folder):
    add(folder, TEXTS)
    (path,) = folder.glob("*.documents.*")
    for position in range(path.stat().st_size):
        _flip(path, position)
        try:
            assert [text for _, text in sorted(contents(folder), key=lambda p: p[1])] == list(
                TEXTS.values()
            )
        except PlagscopeError as error:
            assert path.name in str(error)
        _flip(path, position)


def test_damage_is_not_copied_into_a_new_segment(folder):
    add(folder, TEXTS, label="2030")
    (path,) = folder.glob("*.documents.*")
    _flip(path, path.read_bytes().index(b"2030"))
    with pytest.raises(PlagscopeError, match=path.name):
        remove(folder, "b")


def test_a_writer_deletes_nothing_when_the_manifest_is_gone(folder):
    add(folder, TEXTS)
    (folder / "manifest.json").unlink()
    before = files_of(folder)
    with pytest.raises(PlagscopeError, match=r"manifest\.json is damaged"):
        add(folder, {"d": "dune"})
    assert files_of(folder) == before


def test_repair_of_a_layer_loses_nothing(folder):
    add(folder, TEXTS)
    next(folder.glob("*.shout.*")).unlink()
    assert store.repair(folder).lost == 0
    store.update(folder, [SHOUT], HERE)
    assert dict(contents(folder)) == TEXTS


@pytest.mark.parametrize(
    ("harm", "lost", "names", "left"),
    [
        (lambda path: _flip(path, path.read_bytes().index(b"brittle")), 1, ("b",), "acd"),
        (lambda path: path.unlink(), 3, (), "d"),
    ],
)
def test_repair_keeps_every_whole_document_and_counts_the_rest(folder, harm, lost, names, left):
    add(folder, TEXTS)
    (path,) = folder.glob("*.documents.*")
    add(folder, {"d": "dune"})
    harm(path)
    repair = store.repair(folder)
    assert (repair.lost, repair.lost_names) == (lost, names)
    assert store.verify(folder).damaged == ()
    store.update(folder, [SHOUT], HERE)
    assert [name for name, _ in contents(folder)] == list(left)
