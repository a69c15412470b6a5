"""Work is split by task, so threads inside a numeric library would only fight for cores."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "RAYON_NUM_THREADS": "1",
}
"""The environment for a process of our own."""

_lock = threading.Lock()
_limit = ExitStack()
_holders = 0


@contextmanager
def single_threaded() -> Iterator[None]:
    """For the caller's process. Blocks may overlap: the last to end gives the threads back."""
    global _holders
    import numpy  # noqa: F401  # Only a library that is loaded can be limited.
    from threadpoolctl import threadpool_limits

    with _lock:
        if not _holders:
            _limit.enter_context(threadpool_limits(1))
        _holders += 1
    try:
        yield
    finally:
        with _lock:
            _holders -= 1
            if not _holders:
                _limit.close()
