"""The first run on a machine, which compiles the kernels for every later one."""

import platform
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numba
from llvmlite.binding import get_host_cpu_name
from numba.core import event

from plagscope.runtime.kernels import KERNELS, kernel
from plagscope.runtime.progress import waiting

_THE_WAIT = "Compiling for this machine. This takes a minute or two, on the first run only."
_PACKAGE = Path(__file__).parents[1]


@kernel
def _landmark() -> None:
    """Never called. It shows where numba keeps the machine code."""


def compile_once(rehearse: Callable[[], None]) -> None:
    """Runs `rehearse` unless it has run for this code, Python and processor."""
    folder = getattr(getattr(_landmark, "stats", None), "cache_path", None)
    if folder is None:  # Nothing can be kept, or numba is switched off.
        return
    machine = sys.implementation.cache_tag, platform.machine(), get_host_cpu_name()
    # With the ending of numba's own files, so that it is deleted with them.
    stamp = Path(folder, f"rehearsed.{'-'.join(machine)}.nbi")
    changed = max(path.stat().st_mtime_ns for path in _PACKAGE.glob("*/*.py"))
    state = f"{numba.__version__} {changed}".encode()
    if _holds(stamp, state):
        return
    from filelock import FileLock

    # If the cache cannot be written, each kernel is still compiled when it is first called.
    with suppress(OSError), waiting(_THE_WAIT) as show, FileLock(stamp.with_suffix(".lock")):
        if not _holds(stamp, state):
            with event.install_listener("numba:compile", _Counter(show)):
                rehearse()
            stamp.write_bytes(state)


def _holds(stamp: Path, state: bytes) -> bool:
    return stamp.exists() and stamp.read_bytes() == state


class _Counter(event.Listener):
    def __init__(self, show: Callable[[int, int], None]) -> None:
        self._show = show

    def on_start(self, event: object) -> None:
        pass

    def on_end(self, event: object) -> None:
        self._show(sum(bool(each.signatures) for each in KERNELS), len(KERNELS))
