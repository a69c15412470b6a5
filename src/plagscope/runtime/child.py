"""Run risky code in a child process, so that a hang or a crash costs only one call.

Children come from `subprocess`, because a cluster's workers are daemons, which `multiprocessing`
forbids to have any. A child serves call after call until one of them kills it.
"""

import atexit
import faulthandler
import os
import pickle
import subprocess
import sys
import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, TypeVar, cast

from plagscope.model import PlagscopeError
from plagscope.runtime.pipes import take_pipes

R = TypeVar("R")

_ORPHAN_GRACE_SECONDS = 10
_STILL_WORKING = "still working"
# Each thread of a numeric library reserves memory, which counts against the limit.
_ONE_THREAD = {"OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1"}


class ChildFailed(Exception):
    """The message completes a sentence about the code that was run: "... crashed"."""


def call(function: Callable[..., R], *arguments: object, seconds: float, memory: int) -> R:
    """Return or raise what `function(*arguments)` does. Only Linux enforces `memory`, in bytes."""
    request = pickle.dumps((function, arguments, seconds))
    child = _take_child(memory)
    try:
        raised, value = child.answer(request, seconds)
        if isinstance(value, MemoryError):
            raise ChildFailed(f"passed the memory limit of {memory:,} bytes")
    except BaseException:
        child.stop()
        raise
    _idle[memory].append(child)
    if raised:
        raise value
    return cast(R, value)


class _Child:
    def __init__(self, memory: int) -> None:
        self.process = subprocess.Popen(
            # -P keeps the working directory, which may hold submissions, off the import path.
            [sys.executable, "-P", "-c", f"import {__name__} as child; child.serve({memory})"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        self._requests = cast(IO[bytes], self.process.stdin)
        self._replies = cast(IO[bytes], self.process.stdout)
        try:
            pickle.load(self._replies)
        except (EOFError, pickle.UnpicklingError) as error:
            self.stop()
            raise PlagscopeError(
                f"Could not start a second process with {sys.executable}. "
                "Check that this Python can import plagscope."
            ) from error

    def answer(self, request: bytes, seconds: float) -> tuple[bool, Any]:
        reply = self._within(seconds, request)
        while reply == _STILL_WORKING:
            reply = self._within(seconds)
        return cast(tuple[bool, Any], reply)

    def _within(self, seconds: float, request: bytes | None = None) -> object:
        expired = threading.Event()

        def expire() -> None:
            expired.set()
            self.process.kill()

        timer = threading.Timer(seconds, expire)
        timer.daemon = True
        timer.start()
        try:
            if request is not None:
                pickle.dump(request, self._requests)
                self._requests.flush()
            return pickle.load(self._replies)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            late = f"passed the time limit of {seconds:g} seconds"
            raise ChildFailed(late if expired.is_set() else "crashed") from error
        finally:
            timer.cancel()

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self._replies.close()
        with suppress(OSError):
            self._requests.close()


_idle: defaultdict[int, list[_Child]] = defaultdict(list)
"""Waiting children by memory limit. A thread takes one out for as long as it uses it."""


def _take_child(memory: int) -> _Child:
    while True:
        try:
            child = _idle[memory].pop()
        except IndexError:
            return _Child(memory)
        if child.process.poll() is None:
            return child
        child.stop()


@atexit.register
def _stop_idle_children() -> None:
    for children in _idle.values():
        while children:
            children.pop().stop()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_idle.clear)


_serving: tuple[IO[bytes], float] | None = None
"""In a child: where its replies go, and the time limit of the call that it runs."""


def renew_time_limit() -> None:
    """For long work in steps, each of which gets the whole limit. Outside a child, nothing."""
    if _serving is not None:
        replies, seconds = _serving
        pickle.dump(_STILL_WORKING, replies)
        replies.flush()
        _watch(seconds)


def _watch(seconds: float) -> None:
    # This watchdog needs no interpreter lock, so it also ends an orphan stuck in C code.
    faulthandler.dump_traceback_later(seconds + _ORPHAN_GRACE_SECONDS, exit=True)


def serve(memory: int) -> None:
    """The child's main loop."""
    incoming, outgoing = take_pipes()
    replies = os.fdopen(outgoing, "wb")
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_receive, args=(incoming, requests), daemon=True).start()
    _limit_memory(memory)
    reply = pickle.dumps("ready")
    while True:
        replies.write(reply)
        replies.flush()
        reply = _run(requests.get(), replies)


def _receive(incoming: int, requests: "SimpleQueue[bytes]") -> None:
    """The pipe closes when the parent dies, however it dies, and the child then follows."""
    try:
        with os.fdopen(incoming, "rb") as pipe:
            while True:
                requests.put(pickle.load(pipe))
    finally:
        os._exit(0)


def _run(request: bytes, replies: IO[bytes]) -> bytes:
    global _serving
    try:
        function, arguments, seconds = pickle.loads(request)
        _serving = replies, seconds
        _watch(seconds)
        return pickle.dumps((False, function(*arguments)))
    except Exception as error:
        return pickle.dumps((True, error.with_traceback(None)))
    finally:
        faulthandler.cancel_dump_traceback_later()


def _limit_memory(memory: int) -> None:
    if sys.platform == "linux":
        import resource

        inherited, hard = resource.getrlimit(resource.RLIMIT_AS)
        if inherited == resource.RLIM_INFINITY or memory < inherited:
            resource.setrlimit(resource.RLIMIT_AS, (memory, hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
