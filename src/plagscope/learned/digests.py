"""Short digests of model files, by which a report's signature tells models apart."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def digest(files: Iterable[Path]) -> str:
    total = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            total.update(hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest()[:10]


@cache
def shipped_digest() -> str:
    """Of everything in the packages' `data` folders, but for what a file browser leaves there."""
    files = (path for path in _PACKAGE.glob("*/data/**/[!.]*") if path.is_file())
    return digest(sorted(files, key=Path.as_posix))
