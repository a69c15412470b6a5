"""Immutable files of named arrays, in the safetensors format."""

import hashlib
import json
import mmap
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plagscope.runtime.in_use import patiently
from plagscope.store.errors import Damaged

Arrays = Mapping[str, NDArray[Any]]

FILE_NAME = re.compile(r"[0-9a-f]{16}\.[a-z]+\.safetensors")

_STRIDE = 1 << 25

DTYPES = {"BOOL": "?"} | {
    f"{kind}{8 * size}": f"<{kind.lower()}{size}" for kind in "UIF" for size in (1, 2, 4, 8)
}


@dataclass(frozen=True)
class Part:
    """The manifest's record of one file."""

    file: str
    size: int
    sha256: str

    def __post_init__(self) -> None:
        if not FILE_NAME.fullmatch(self.file):
            raise ValueError(f"{self.file!r} is not the name of an index file")


class MappedPart:
    """Mapped at once, so that it stays readable whatever a writer does meanwhile."""

    def __init__(self, folder: Path, part: Part) -> None:
        self.path = folder / part.file
        self._part = part
        try:
            with patiently(lambda: self.path.open("rb")) as file:
                size = file.seek(0, 2)
                if size != part.size:
                    raise Damaged(self.path, f"it has {size} bytes instead of {part.size}")
                self._bytes = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except FileNotFoundError:
            raise Damaged(self.path, "it is missing") from None

    @cached_property
    def arrays(self) -> Arrays:
        # The library's own loader copies each array into memory; these are views of the map.
        body = 8 + int.from_bytes(self._bytes[:8], "little")
        try:
            arrays = {}
            for name, layout in json.loads(self._bytes[8:body]).items():
                start, end = layout["data_offsets"]
                raw = np.frombuffer(self._bytes, np.uint8, end - start, body + start)
                arrays[name] = raw.view(DTYPES[layout["dtype"]]).reshape(layout["shape"])
        except (ValueError, KeyError) as error:
            raise Damaged(self.path, "its header cannot be read") from error
        return arrays

    def verify(self) -> None:
        digest = hashlib.sha256()
        for start in range(0, len(self._bytes), _STRIDE):
            digest.update(memoryview(self._bytes)[start : start + _STRIDE])
            self.release()
        if digest.hexdigest() != self._part.sha256:
            raise Damaged(self.path, "its checksum is wrong")

    def release(self) -> None:
        """Leaves the pages read so far to the system's cache. The arrays stay valid."""
        if hasattr(mmap, "MADV_DONTNEED"):
            self._bytes.madvise(mmap.MADV_DONTNEED)
