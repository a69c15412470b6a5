"""The few public calls, each joining the packages that do the work."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

StrPath = str | PathLike[str]
Paths = StrPath | Iterable[StrPath]


def listed(paths: Paths) -> list[Path]:
    """One path or several. A string is a path, never a sequence of one-letter ones."""
    return [Path(paths)] if isinstance(paths, str | PathLike) else [Path(path) for path in paths]


def compile_kernels() -> None:
    """On the first run, all of them and here. Else each worker would compile its own."""
    from plagscope.runtime.compiling import compile_once

    def rehearse() -> None:
        from plagscope.check import rehearsal

        rehearsal.rehearse()

    compile_once(rehearse)
