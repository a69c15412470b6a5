"""Progress on a terminal, and silence anywhere else."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def track(items: Iterable[T], label: str | None, total: int | None = None) -> Iterator[T]:
    """Yield the items, counting them on standard error if that is a terminal."""
    if label is None or not _on_terminal():
        yield from items
        return
    from tqdm import tqdm

    with tqdm(items, desc=label, total=total, unit="", leave=False) as counted:
        yield from counted


def announce(message: str) -> None:
    """Tell someone who is watching why nothing seems to happen."""
    if _on_terminal():
        print(message, file=sys.stderr, flush=True)


def _on_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()
