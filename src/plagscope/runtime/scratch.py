"""A folder for one run, private by default. What a killed run has left is removed by the next."""

import gc
import secrets
import shutil
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from plagscope.runtime import in_use

_PREFIX = ".plagscope-tmp-run-"


@contextmanager
def scratch_folder(parent: Path | None = None, mode: int = 0o700) -> Iterator[Path]:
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
        folder.mkdir(mode)
        yield folder


@contextmanager
def _owned(folder: Path) -> Iterator[None]:
    """Locks the folder, which may not exist yet, and removes it afterwards."""
    lock = FileLock(f"{folder}.lock", mode=0o600, blocking=False)
    lock.acquire()
    try:
        yield
    except BaseException as error:
        if in_use.ON_WINDOWS:
            # The frames that it came through still map files in the folder.
            traceback.clear_frames(error.__traceback__)
        raise
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        if folder.exists():
            gc.collect()
            with suppress(OSError):
                in_use.patiently(shutil.rmtree, folder)
        lock.release()
        # Another run may have it open, to see whether this one lives.
        with suppress(OSError):
            Path(lock.lock_file).unlink()
