"""Compilation of hot loops."""

import multiprocessing
from collections.abc import Callable
from itertools import count
from typing import Any, ParamSpec, TypeVar, cast

import numba
from numba.core import event

from plagscope.runtime.progress import announce

P = ParamSpec("P")
R = TypeVar("R")

_THE_WAIT = "Compiling for this machine. This takes a minute or two, on the first run only."
# Sums may be reordered, which lets the compiler use vector instructions.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "nsz"}}


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile on first call, and keep the machine code on disk for later runs."""
    try:
        compiled = numba.njit(cache=True, **_OPTIONS)(function)
    except RuntimeError:  # Neither the install folder nor the user's cache is writable.
        compiled = numba.njit(**_OPTIONS)(function)
    return cast(Callable[P, R], compiled)


class _Compilations(event.Listener):
    def __init__(self) -> None:
        self._begun = count()

    def on_start(self, event: object) -> None:
        if multiprocessing.parent_process() is None:
            announce(_THE_WAIT, next(self._begun))

    def on_end(self, event: object) -> None:
        pass


event.register("numba:compile", _Compilations())  # type: ignore[no-untyped-call]
