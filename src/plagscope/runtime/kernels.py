"""Compilation of hot loops."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import numba

P = ParamSpec("P")
R = TypeVar("R")

# Sums may be reordered, which lets the compiler use vector instructions.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "nsz"}}

KERNELS: list[Any] = []
"""Those of the modules imported so far."""


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile on first call, and keep the machine code on disk for later runs."""
    try:
        compiled = numba.njit(cache=True, **_OPTIONS)(function)
    except RuntimeError:  # Neither the install folder nor the user's cache is writable.
        compiled = numba.njit(**_OPTIONS)(function)
    KERNELS.append(compiled)
    return cast(Callable[P, R], compiled)
