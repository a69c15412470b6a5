import json

import pytest
import typer
from typer.testing import CliRunner

from plagscope.api.style import check_style
from plagscope.cli.style import style
from plagscope.model import PlagscopeError


def run(folder):
    app = typer.Typer()
    app.command()(style)
    arguments = [str(folder), "--out", str(folder / "out"), "--jobs", "1"]
    status = CliRunner().invoke(app, arguments, catch_exceptions=False).exit_code
    documents = json.loads((folder / "out" / "style.json").read_bytes())["documents"]
    return status, {entry["name"].rpartition("/")[2]: entry for entry in documents}


def test_a_flag_is_no_failure_and_the_report_is_not_read_next_time(tmp_path, essay, mixed, case):
    (tmp_path / "honest.txt").write_text(essay)
    (tmp_path / "mixed.txt").write_bytes(mixed.encode())
    run(tmp_path)
    status, documents = run(tmp_path)
    assert (status, set(documents)) == (0, {"honest.txt", "mixed.txt"})
    assert documents["honest.txt"]["style"]["passages"] == []
    (passage,) = documents["mixed.txt"]["style"]["passages"]
    assert (passage["start"], passage["end"]) == case


@pytest.mark.parametrize("name, content", [("note.txt", b"Too short."), ("bad.pdf", b"%PDF-1.")])
def test_a_document_that_was_not_judged_is_listed_and_sets_the_status(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    status, documents = run(tmp_path)
    assert (status, list(documents)) == (1, [name])


def test_work_that_lies_in_the_output_folder_is_named(tmp_path, essay):
    (tmp_path / "out").mkdir()
    (tmp_path / "first.txt").write_text(essay)
    (tmp_path / "out" / "second.txt").write_text(essay)
    status, documents = run(tmp_path)
    assert (status, documents["second.txt"]["status"]) == (1, "unreadable")


def test_no_input_is_an_error():
    with pytest.raises(PlagscopeError, match="nothing to check"):
        check_style([], jobs=1)
