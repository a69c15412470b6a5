from unittest import mock

import pytest

from plagscope.model import PlagscopeError
from plagscope.runtime.atomic import new_folder, write_file


def test_an_interrupted_write_keeps_the_old_content_and_leaves_nothing_else(tmp_path):
    path = tmp_path / ("n" * 250)
    write_file(path, b"old")
    with mock.patch("os.fsync", side_effect=KeyboardInterrupt), pytest.raises(KeyboardInterrupt):
        write_file(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_a_failed_write_names_the_file(tmp_path):
    with pytest.raises(PlagscopeError, match=r"Cannot write .*report\.json"):
        write_file(tmp_path / "absent" / "report.json", b"")


@pytest.mark.parametrize("exists", [False, True])
def test_a_folder_appears_only_when_complete(tmp_path, exists):
    target = tmp_path / "runs" / "out"
    if exists:
        target.mkdir(parents=True)
    with new_folder(target) as partial:
        (partial / "a").write_text("done")
        assert not (target / "a").exists()
    assert (target / "a").read_text() == "done"
    assert list(target.parent.iterdir()) == [target]


def test_an_interrupted_folder_vanishes(tmp_path):
    with pytest.raises(KeyboardInterrupt), new_folder(tmp_path / "out") as partial:
        (partial / "a").write_text("half")
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == []


def test_a_folder_with_content_is_never_replaced(tmp_path):
    (tmp_path / "mine").write_text("kept")
    with pytest.raises(PlagscopeError, match="already exists"), new_folder(tmp_path):
        pass
    assert (tmp_path / "mine").read_text() == "kept"
