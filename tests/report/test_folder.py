"""The output folder: nothing half-written, and nothing of the user's lost."""

import errno
import json
from pathlib import Path

import pytest

from plagscope.model import PlagscopeError
from plagscope.report import claim_output, write_report, write_style_report
from tests.report import samples
from tests.systems import ON_WINDOWS

OURS = {"report.html", "report.json", "report.csv"}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def fail_at(monkeypatch, method, name, error):
    original = getattr(Path, method)

    def failing(path, argument):
        if path.name == name:
            raise error
        return original(path, argument)

    monkeypatch.setattr(Path, method, failing)


def test_a_second_run_replaces_our_files_and_marks_only_those(tmp_path):
    (tmp_path / "essay.txt").write_text("mine")
    write_report(samples.small_class(), tmp_path)
    write_report(samples.single("Second run."), tmp_path)
    found = contents(tmp_path)
    assert set(json.loads(found.pop(".plagscope-output"))["files"]) == OURS
    assert set(found) == OURS | {"essay.txt"}
    assert b"Second run." in found["report.html"]


def test_a_style_report_leaves_a_check_alone(tmp_path):
    page = write_report(samples.small_class(), tmp_path)
    before = page.read_bytes()
    write_style_report(samples.style_class(), tmp_path)
    assert page.read_bytes() == before
    claim_output(tmp_path)


@pytest.mark.parametrize("after_a_run", [False, True])
@pytest.mark.parametrize("name", sorted(OURS))
def test_a_file_that_the_user_wrote_or_edited_is_refused(tmp_path, name, after_a_run):
    if after_a_run:
        write_report(samples.small_class(), tmp_path)
    with (tmp_path / name).open("a") as file:
        file.write("my marks")
    before = contents(tmp_path)
    with pytest.raises(PlagscopeError, match=f"{name}.*--out"):
        claim_output(tmp_path)
    with pytest.raises(PlagscopeError, match=name):
        write_report(samples.single("Other."), tmp_path)
    assert contents(tmp_path) == before


def test_a_file_given_as_the_folder_is_refused(tmp_path):
    (tmp_path / "out").write_text("mine")
    with pytest.raises(PlagscopeError, match="--out"):
        claim_output(tmp_path / "out")


@pytest.mark.parametrize(
    ("error", "raised"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), PlagscopeError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_failed_write_leaves_the_earlier_report_whole(tmp_path, monkeypatch, error, raised):
    write_report(samples.small_class(), tmp_path)
    before = contents(tmp_path)
    fail_at(monkeypatch, "write_bytes", "report.csv", error)
    with pytest.raises(raised):
        write_report(samples.single("Other."), tmp_path)
    assert contents(tmp_path) == before


def test_a_run_stopped_between_renames_can_be_repeated(tmp_path, monkeypatch):
    write_report(samples.small_class(), tmp_path)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        fail_at(patch, "replace", "report.json", KeyboardInterrupt())
        write_report(samples.single("Other.", name="other.txt"), tmp_path)
    write_report(samples.single("Third.", name="third.txt"), tmp_path)
    assert all(b"third.txt" in contents(tmp_path)[name] for name in OURS)


def test_a_file_that_a_spreadsheet_holds_is_found_before_the_check(tmp_path, monkeypatch):
    write_report(samples.small_class(), tmp_path)
    before = contents(tmp_path)
    with (tmp_path / "report.csv").open("rb"):
        if not ON_WINDOWS:
            fail_at(monkeypatch, "rename", "report.csv", PermissionError(13, "In use"))
        with pytest.raises(PlagscopeError, match="have the report open"):
            claim_output(tmp_path)
        with pytest.raises(PlagscopeError, match="have the report open"):
            write_report(samples.single("Other."), tmp_path)
    assert contents(tmp_path) == before
