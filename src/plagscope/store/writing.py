"""Writing a file of arrays that need not fit in memory."""

import hashlib
import json
import os
import secrets
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from plagscope.model import PlagscopeError
from plagscope.runtime.atomic import sync_folder
from plagscope.store.merging import Chunks
from plagscope.store.parts import DTYPES, Part

Contents = Mapping[str, NDArray[Any] | Chunks]

_LARGEST = 10**15


def write_part(
    folder: Path, role: str, contents: Contents, mode: int, pause: Callable[[], None] = lambda: None
) -> Part:
    """Every call takes a fresh name, so a task that a cluster runs twice harms nothing.

    Nor does half a file, which no manifest names. `pause` is called after each piece.
    """
    path = folder / f"{secrets.token_hex(8)}.{role}.safetensors"
    arrays = {
        name: each if isinstance(each, Chunks) else Chunks(each.dtype, [each], each.shape[1:])
        for name, each in contents.items()
    }
    try:
        with open(path, "x+b", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            path.chmod(mode)
            _write(file, arrays, pause)
            file.flush()
            os.fsync(file.fileno())
            file.seek(0)
            part = Part(
                path.name, path.stat().st_size, hashlib.file_digest(file, "sha256").hexdigest()
            )
        sync_folder(folder)
    except OSError as error:
        raise PlagscopeError(
            f"Cannot write {path}: {error.strerror}. "
            "Check that the folder is writable and that its disk has room, then try again."
        ) from error
    return part


def _write(file: BinaryIO, arrays: Mapping[str, Chunks], pause: Callable[[], None]) -> None:
    """The header comes first but is known last, so room is left for its longest form."""
    longest = {name: _layout(each, _LARGEST, _LARGEST, _LARGEST) for name, each in arrays.items()}
    room = -(-len(json.dumps(longest)) // 8) * 8
    file.seek(8 + room)
    header, end = {}, 0
    # The widest items go first, which aligns every array.
    for name in sorted(arrays, key=lambda name: -np.dtype(arrays[name].dtype).itemsize):
        start, rows = end, 0
        for piece in arrays[name].pieces:
            flat = np.ascontiguousarray(piece, arrays[name].dtype).reshape(-1)
            end += file.write(flat.view(np.uint8).data)
            rows += len(piece)
            pause()
        header[name] = _layout(arrays[name], rows, start, end)
    file.seek(0)
    file.write(room.to_bytes(8, "little") + json.dumps(header).encode().ljust(room))


def _layout(array: Chunks, rows: int, start: int, end: int) -> dict[str, Any]:
    dtype = np.dtype(array.dtype)
    code = "BOOL" if dtype.kind == "b" else f"{dtype.kind.upper()}{8 * dtype.itemsize}"
    assert code in DTYPES
    return {"dtype": code, "shape": [rows, *array.row_shape], "data_offsets": [start, end]}
