"""One way to run parallel work: in this process, in local workers, or on a cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any, TypeVar

from plagscope.model import PlagscopeError
from plagscope.runtime.cluster import ClusterExecutor, Scheduler
from plagscope.runtime.pool import LocalPool, available_cores
from plagscope.runtime.progress import track

__all__ = ["InProcess", "Scheduler", "map_ordered", "open_executor", "worker_count"]

T = TypeVar("T")
R = TypeVar("R")

_THREAD_SETTINGS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "RAYON_NUM_THREADS",
)


class InProcess(Executor):
    """Runs each task at once, in the caller's thread."""

    def submit(self, fn: Callable[..., R], /, *args: Any, **kwargs: Any) -> Future[R]:
        future: Future[R] = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


@contextmanager
def open_executor(jobs: int | None, scheduler: Scheduler | None = None) -> Iterator[Executor]:
    """An executor for a whole command. `jobs=None` uses every core; a cluster ignores `jobs`.

    Leaving the block abandons unfinished tasks, so collect all results inside it.
    """
    if jobs is not None and jobs < 1:
        raise PlagscopeError(f"The number of jobs must be 1 or more, not {jobs}.")
    with _single_threaded_libraries():
        executor: Executor
        if scheduler is not None:
            executor = ClusterExecutor(scheduler)
        else:
            workers = jobs or available_cores()
            executor = InProcess() if workers == 1 else LocalPool(workers)
        try:
            yield executor
        finally:
            executor.shutdown(cancel_futures=True)


def worker_count(executor: Executor) -> int:
    return executor.workers if isinstance(executor, LocalPool | ClusterExecutor) else 1


def map_ordered(
    executor: Executor,
    function: Callable[[T], R],
    items: Iterable[T],
    label: str | None = None,
    *,
    per_worker: int = 4,
) -> Iterator[R]:
    """Lazily yield `function(item)` in order, holding about `per_worker` items for each worker.

    A cluster may run a task twice, and runs it in another working directory.
    """
    total = len(items) if isinstance(items, Sized) else None
    if isinstance(executor, InProcess):
        return track(map(function, items), label, total)
    window = per_worker * worker_count(executor)
    return track(_map_within(window, executor, function, items), label, total)


def _map_within(
    window: int, executor: Executor, function: Callable[[T], R], items: Iterable[T]
) -> Iterator[R]:
    pending: deque[Future[R]] = deque()
    try:
        for item in items:
            pending.append(executor.submit(function, item))
            if len(pending) > window:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


@contextmanager
def _single_threaded_libraries() -> Iterator[None]:
    """Work is split by task, so threads inside a numeric library would only fight for cores.

    The variables reach workers and libraries loaded later; threadpoolctl those already loaded.
    """
    from threadpoolctl import threadpool_limits

    before = {name: os.environ[name] for name in _THREAD_SETTINGS if name in os.environ}
    os.environ.update(dict.fromkeys(_THREAD_SETTINGS, "1"))
    try:
        with threadpool_limits(1):
            yield
    finally:
        for name in _THREAD_SETTINGS:
            os.environ.pop(name, None)
        os.environ.update(before)
