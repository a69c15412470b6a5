import mmap
from unittest import mock

import pytest

from plagscope.runtime import in_use
from plagscope.runtime.scratch import scratch_folder
from tests.systems import refuse_to_delete_mapped_files


def test_only_windows_tries_a_refused_file_again_and_not_for_ever(monkeypatch):
    monkeypatch.setattr(in_use, "_PAUSES", (0, 0))
    monkeypatch.setattr(in_use, "ON_WINDOWS", True)
    assert in_use.patiently(mock.Mock(side_effect=[PermissionError, PermissionError, 7])) == 7
    with pytest.raises(PermissionError):
        in_use.patiently(mock.Mock(side_effect=PermissionError))
    with pytest.raises(FileNotFoundError):
        in_use.patiently(mock.Mock(side_effect=[FileNotFoundError, 7]))
    monkeypatch.setattr(in_use, "ON_WINDOWS", False)
    with pytest.raises(PermissionError):
        in_use.patiently(mock.Mock(side_effect=[PermissionError, 7]))


def test_copies_that_an_interrupted_run_still_maps_are_removed(tmp_path, monkeypatch):
    refuse_to_delete_mapped_files(monkeypatch)

    def run(path):
        path.write_bytes(b"A copy.")
        with path.open("rb") as file:
            cycle = [mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)]
        cycle.append(cycle)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), scratch_folder(tmp_path) as folder:
        run(folder / "essay")
    assert not any(tmp_path.iterdir())
