"""The few public calls, each joining the packages that do the work."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

StrPath = str | PathLike[str]
Paths = StrPath | Iterable[StrPath]


def listed(paths: Paths) -> list[Path]:
    """One path or several. A string is a path, never a sequence of one-letter ones."""
    return [Path(paths)] if isinstance(paths, str | PathLike) else [Path(path) for path in paths]
