"""What only some operating systems can show, and Windows' rule on files for the others."""

import os
from pathlib import Path

import psutil
import pytest

from plagscope.runtime import in_use

ON_WINDOWS = os.name == "nt"


def not_on_windows(what):
    return pytest.mark.skipif(ON_WINDOWS, reason=f"Windows has no {what}")


def refuse_to_delete_mapped_files(monkeypatch):
    """Those that this process maps. Windows does so by itself."""
    monkeypatch.setattr(in_use, "_PAUSES", (0,))
    if ON_WINDOWS:
        return
    if not psutil.LINUX:
        pytest.skip("Only Linux lists a process's maps")
    unlink = os.unlink

    def refusing(path, *, dir_fd=None):
        if f"/{Path(path).name}\n" in Path("/proc/self/maps").read_text():
            raise PermissionError(13, "The file is in use", path)
        unlink(path, dir_fd=dir_fd)

    monkeypatch.setattr(in_use, "ON_WINDOWS", True)
    monkeypatch.setattr(os, "unlink", refusing)
