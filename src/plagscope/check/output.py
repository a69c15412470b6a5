"""An output folder inside an input is not read, so work that lies in it must be named."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from plagscope.model import Unreadable
from plagscope.read.folders import find_files


def passed_over(output: Path | None, inputs: Sequence[Path]) -> Iterator[Unreadable]:
    if output is None:
        return
    given = {path.resolve() for path in inputs}
    output = output.resolve()
    if output in given or given.isdisjoint(output.parents):
        return
    for file in find_files([output], ignore=()):
        if not isinstance(file, Unreadable):
            remedy = "To have it checked, move it or choose another folder with --out."
            yield Unreadable(file.name, "it lies in the report's folder", remedy)
