"""Progress for whoever listens: a caller, or a terminal. Anywhere else there is silence."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Progress(NamedTuple):
    step: str
    done: int | None = None
    total: int | None = None
    is_a_wait: bool = False
    """Whether it is something done once, such as a download, and no part of the job itself."""


_listener: ContextVar[Callable[[Progress], None] | None] = ContextVar("listener", default=None)


@contextmanager
def reported_to(listener: Callable[[Progress], None]) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def track(items: Iterable[T], label: str | None, total: int | None = None) -> Iterator[T]:
    """Yield the items, counting them as they go."""
    if label and (listener := _listener.get()):
        listener(Progress(label, 0, total))
        for done, item in enumerate(items, 1):
            listener(Progress(label, done, total))
            yield item
    elif label and _on_terminal():
        from tqdm import tqdm

        with tqdm(items, desc=label, total=total, unit="", leave=False) as counted:
            yield from counted
    else:
        yield from items


def announce(message: str, done: int | None = None, *, in_logs: bool = False) -> None:
    """Say why nothing seems to happen. A terminal hears it once, however `done` goes on."""
    if listener := _listener.get():
        listener(Progress(message, done, is_a_wait=True))
    elif not done and (in_logs or _on_terminal()):
        print(message, file=sys.stderr, flush=True)


def _on_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()
