"""Exclusive, all-or-nothing change to an index folder."""

import gc
import re
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from plagscope.model import PlagscopeError
from plagscope.runtime.atomic import PARTIAL_SUFFIX
from plagscope.runtime.in_use import is_in_use, patiently
from plagscope.runtime.progress import announce
from plagscope.store.manifest import MANIFEST, Manifest, read_manifest, write_manifest
from plagscope.store.parts import FILE_NAME
from plagscope.store.snapshot import explained

LOCK = "writer.lock"

_PARTIAL = re.compile(
    rf"\.({FILE_NAME.pattern}|{re.escape(MANIFEST)})\.\w+{re.escape(PARTIAL_SUFFIX)}"
)
_NOT_CONTENT = {LOCK, ".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"}


@dataclass
class Transaction:
    """Assign `manifest` to change the index; new files count only once it names them."""

    folder: Path
    """Absolute, since a cluster's workers have other working directories."""
    mode: int
    manifest: Manifest
    erases: bool = False
    """Whether the user must be told if superseded files stay."""


@contextmanager
def transaction(folder: Path, create: bool = False) -> Iterator[Transaction]:
    folder = folder.resolve()
    with ExitStack() as held:
        with explained(folder):
            # Judged before the lock file is made, so that a stranger's folder is left untouched.
            if create and _is_vacant(folder):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            else:
                read_manifest(folder)
            mode = _file_mode(folder)
            held.enter_context(_locked(folder, mode))
            if create and _is_vacant(folder):
                write_manifest(folder, Manifest(), mode)
            before = read_manifest(folder)
            _sweep(folder)
        change = Transaction(folder, mode, before)
        try:
            yield change
            if change.manifest != before:
                write_manifest(folder, change.manifest, mode)
        except BaseException:
            with suppress(OSError, PlagscopeError):
                _sweep(folder)
            raise
        with explained(folder):
            if change.erases:
                _erase_leftovers(folder)
            else:
                _sweep(folder)


def leftovers(folder: Path, manifest: Manifest) -> list[Path]:
    """Files of ours that the manifest does not name: superseded, or of an unfinished write."""
    committed = manifest.files
    return [
        path
        for path in sorted(folder.iterdir())
        if path.name not in committed
        and (FILE_NAME.fullmatch(path.name) or _PARTIAL.fullmatch(path.name))
    ]


def _sweep(folder: Path) -> None:
    """Files that are in use wait for a later write."""
    # Only the disk knows whether an interrupted commit took effect, so the manifest is read anew.
    for path in leftovers(folder, read_manifest(folder)):
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            if not is_in_use(error):
                raise


def _erase_leftovers(folder: Path) -> None:
    _sweep(folder)
    try:
        for path in leftovers(folder, read_manifest(folder)):
            gc.collect()  # An error that was caught may still hold frames that map the file.
            patiently(path.unlink, missing_ok=True)
    except PermissionError as error:
        raise PlagscopeError(
            f"The change is made, but erased text is still on the disk in {folder}, because a "
            "check or another program has its old files open. When that has ended, run "
            "`plagscope index update` on the folder to delete them."
        ) from error


def _is_vacant(folder: Path) -> bool:
    if not folder.is_dir():
        return not folder.exists()
    return all(
        path.name in _NOT_CONTENT or _PARTIAL.fullmatch(path.name) for path in folder.iterdir()
    )


def _file_mode(folder: Path) -> int:
    """New files are as open as the manifest, so `chmod -R` shares an index for good.

    A new index is private, unless its folder is closed to the world and open to a group.
    """
    with suppress(FileNotFoundError):
        return stat.S_IMODE((folder / MANIFEST).stat().st_mode) & 0o666
    mode = folder.stat().st_mode
    return 0o600 if mode & stat.S_IROTH else mode & 0o660


@contextmanager
def _locked(folder: Path, mode: int) -> Iterator[None]:
    """The system frees this lock when its holder dies, so a kill never leaves a stale one."""
    lock = FileLock(folder / LOCK, mode=mode | 0o600, fallback_to_soft=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        announce(f"Waiting for another command to finish writing to {folder}.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
