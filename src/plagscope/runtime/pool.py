"""Worker processes on this machine. They talk through pipes, so nothing listens on a port."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any, TypeVar

from plagscope.model import PlagscopeError
from plagscope.runtime.garbage import collect_garbage_seldom
from plagscope.runtime.relay import relay
from plagscope.runtime.threads import ONE_THREAD

R = TypeVar("R")


def available_cores() -> int:
    """The cores that this process may use, within any container's quota."""
    import loky

    return int(loky.cpu_count())


class LocalPool(Executor):
    """Starts with its first task. Unlike multiprocessing, loky does not re-run the main script."""

    def __init__(self, workers: int, *, optional: bool = False) -> None:
        self.workers = workers
        self._optional = optional
        self._pool: Any = None

    @property
    def can_wait(self) -> bool:
        """Whether nobody has asked for its workers, and none has started."""
        return self._optional and self._pool is None

    def submit(self, fn: Callable[..., R], /, *args: Any, **kwargs: Any) -> Future[R]:
        import loky

        if self._pool is None:
            self._pool = loky.ProcessPoolExecutor(
                self.workers,
                initializer=_prepare_worker,
                initargs=(os.getpid(),),
                # loky would take a mapped index or a model for a leak, and restart the worker.
                env=ONE_THREAD | {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"},
            )
        try:
            with _interrupts_held():
                return relay(self._pool.submit(fn, *args, **kwargs), _explain)
        except loky.BrokenProcessPool as error:
            raise _explain(error) from error

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if self._pool is not None:
            self._pool.shutdown(wait=wait, kill_workers=cancel_futures)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers started in here inherit the mask, so Ctrl-C cannot hit them while they import."""
    if os.name != "posix":
        yield
        return
    from multiprocessing import resource_tracker

    # Left to loky, this would start inside the block and clear the mask.
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _explain(error: BaseException) -> BaseException:
    from loky.process_executor import TerminatedWorkerError

    if isinstance(error, TerminatedWorkerError):
        return PlagscopeError(
            "A worker process died, most often for lack of memory. "
            "Try again with fewer workers, such as --jobs 1."
        )
    return error


def _prepare_worker(parent: int) -> None:
    collect_garbage_seldom()
    # Ctrl-C reaches the whole process group; the parent answers it, by killing its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    """A parent that is killed outright cannot stop its workers."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
