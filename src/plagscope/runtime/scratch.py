"""A private folder for one run. What a killed run has left is removed by the next."""

import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = ".plagscope-tmp-run-"


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """In `parent`, or in the system's temporary folder."""
    parent = Path(parent or tempfile.gettempdir()).resolve(strict=True)
    for left in parent.glob(f"{_PREFIX}*"):
        # A running check holds its lock, and another user's cannot be opened.
        with suppress(OSError):
            if left.is_dir():
                with _owned(left):
                    pass
    folder = parent / f"{_PREFIX}{secrets.token_hex(8)}"
    with _owned(folder):
        folder.mkdir(0o700)
        yield folder


@contextmanager
def _owned(folder: Path) -> Iterator[None]:
    """Locks the folder, which may not exist yet, and removes it afterwards."""
    lock = FileLock(f"{folder}.lock", mode=0o600, blocking=False)
    lock.acquire()
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        lock.release()
        Path(lock.lock_file).unlink(missing_ok=True)
