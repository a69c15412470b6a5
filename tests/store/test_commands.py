import json
from pathlib import Path

import pytest

import plagscope
from plagscope import store
from plagscope.cli import main
from tests.store.support import files_of, give_layer

ESSAYS = {
    "ana/essay.txt": "Salt marshes store carbon in mud that never dries out.",
    "ben/essay.txt": "Lighthouses were once fuelled with oil from rapeseed.",
    "notes.txt": "Glaciers grind their beds into a fine grey flour.",
}


@pytest.fixture
def index(tmp_path, monkeypatch, capsys):
    """Runs `plagscope index ACTION idx ...` beside a folder `class`; gives status and output."""
    monkeypatch.chdir(tmp_path)
    for name, text in ESSAYS.items():
        Path("class", name).parent.mkdir(parents=True, exist_ok=True)
        Path("class", name).write_text(text)

    def run(action, *arguments):
        jobs = ["--jobs", "1"] if action in ("add", "remove") else []
        with pytest.raises(SystemExit) as exited:
            main(["index", action, "idx", *arguments, *jobs])
        return exited.value.code, "".join(capsys.readouterr())

    return run


def listed(index):
    return [(entry["name"], entry["label"]) for entry in json.loads(index("list", "--json")[1])]


def test_added_files_are_listed_with_their_label(index):
    assert index("add", "class", "--label", "2030") == (0, "Added 3 documents; 0 already there.\n")
    assert listed(index) == [(f"class/{name}", "2030") for name in ESSAYS]
    assert "2030  class/notes.txt\n" in index("list")[1]


@pytest.mark.parametrize("again", ["class", "./class/", "class/ana", "class/ana/essay.txt"])
def test_adding_the_same_files_again_changes_nothing_however_they_are_named(index, again):
    index("add", "class")
    before = files_of(Path("idx"))
    assert index("add", again)[0] == 0
    assert files_of(Path("idx")) == before


def test_next_year_is_kept_beside_this_year_and_can_be_removed_by_label(index):
    index("add", "class", "--label", "2030")
    Path("class/notes.txt").write_text("Moraines mark where the ice once stopped.")
    assert "Kept 1 document of the same name" in index("add", "class", "--label", "2031")[1]
    assert listed(index)[-2:] == [("class/notes.txt", "2030"), ("class/notes.txt", "2031")]
    index("remove", "--label", "2030")
    assert listed(index) == [("class/notes.txt", "2031")]


def test_one_corrected_file_replaces_its_entry_and_no_other(index):
    index("add", "class")
    Path("class/ben/essay.txt").write_text("Lighthouses later burned paraffin.")
    assert "Replaced class/ben/essay.txt" in index("add", "class/ben/essay.txt", "--replace")[1]
    assert [name for name, _ in listed(index)] == [f"class/{name}" for name in ESSAYS]
    assert b"rapeseed" not in b"".join(files_of(Path("idx")).values())


@pytest.mark.parametrize(
    "name", ["class/ben/essay.txt", "class/ben/", "ben/essay.txt", "/srv/class/ben/essay.txt", None]
)
def test_an_entry_is_removed_by_name_folder_ending_path_or_id(index, name):
    index("add", "class")
    identifier = store.open_index(Path("idx")).entries[1].id
    assert index("remove", name or identifier)[0] == 0
    assert [name for name, _ in listed(index)] == ["class/ana/essay.txt", "class/notes.txt"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["class/notes.txt", "absent.txt"], "No entry is named 'absent.txt'"),
        (["essay.txt"], "could mean 2 entries"),
        (["class/a"], "No entry is named"),
        ([""], "No entry is named"),
        (["--label", "1999"], "No entry has the label"),
        ([], "Say what to remove"),
    ],
)
def test_a_doubtful_removal_removes_nothing(index, arguments, message):
    index("add", "class")
    status, output = index("remove", *arguments)
    assert status == 2 and message in output
    assert len(listed(index)) == 3


def test_an_unreadable_file_is_named_and_the_rest_are_added(index):
    Path("class/scan.pdf").write_bytes(b"%PDF-1.7 cut short")
    status, output = index("add", "class")
    assert status == 1 and "Not added: class/scan.pdf" in output
    assert len(listed(index)) == 3


@pytest.mark.parametrize("arguments", [["add", "absent"], ["list"], ["verify"], ["remove", "a"]])
def test_a_mistyped_path_makes_no_index(index, arguments):
    assert index(*arguments)[0] == 2
    assert not Path("idx").exists()


def test_a_label_cannot_drive_the_terminal(index):
    index("add", "class", "--label", "\x1b[2J\n")
    assert "\\x1b[2J\\n  class/notes.txt" in index("list")[1]


def test_verify_names_damage_and_repair_mends_it(index):
    index("add", "class")
    assert index("verify")[0] == 0
    (path,) = Path("idx").glob("*.documents.*")
    path.write_bytes(path.read_bytes().replace(b"rapeseed", b"linseed!"))
    status, output = index("verify")
    assert status == 1 and path.name in output
    status, output = index("verify", "--repair")
    assert status == 1 and "Lost: class/ben/essay.txt" in output
    assert index("add", "class")[1] == "Added 1 document; 2 already there.\n"
    assert index("verify")[0] == 0


def test_vectors_can_be_dropped(index):
    index("add", "class")
    give_layer(Path("idx"), "vectors", "a model", lambda _: {})
    assert "Dropped" in index("drop-vectors")[1]
    assert "vectors" not in store.open_index(Path("idx")).layers


def test_an_authors_work_is_removed_by_their_name(tmp_path):
    authors = ["Dee (14)", "Dee (14)", "Dee (92)", "Eli (7)"]
    records = [{"id": str(n), "author": a, "text": f"Text {n}."} for n, a in enumerate(authors)]
    (tmp_path / "all.jsonl").write_text("\n".join(map(json.dumps, records)))
    folder = tmp_path / "index"
    plagscope.index.add(folder, tmp_path / "all.jsonl", jobs=1)
    with pytest.raises(plagscope.PlagscopeError, match=r"'Dee \(14\)' or 'Dee \(92\)'"):
        plagscope.index.remove(folder, "Dee", jobs=1)
    assert len(plagscope.index.remove(folder, ["Dee (14)", "Eli"], jobs=1)) == 3
    assert [entry.author for entry in plagscope.index.entries(folder)] == ["Dee (92)"]


def test_a_name_is_removed_as_a_macs_shell_completes_it(index):
    decomposed = "class/Zoe\u0308.txt"
    Path(decomposed).write_text("Eskers are the beds of rivers that ran under the ice.")
    index("add", "class")
    assert index("remove", decomposed) == (0, "Removed class/Zo\u00eb.txt\nErased 1 document.\n")
