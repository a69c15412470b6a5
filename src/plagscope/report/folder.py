"""Putting a report's files in place without harming what is already there."""

import hashlib
import json
import secrets
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from plagscope.model import PlagscopeError
from plagscope.runtime.in_use import patiently

MARKER = ".plagscope-output"
"""Lists the files that we wrote, with digests. Readers skip those files, never the folder."""
_STAGING = ".plagscope-tmp-report-"


def claim(out: Path, names: Iterable[str]) -> None:
    """Raise unless files of these names can be written into `out`."""
    with _staging(out):
        _replaceable(out, names)


def publish(out: Path, files: Mapping[str, str]) -> None:
    """Write every file in full before any takes the place of an earlier report's."""
    with _staging(out) as staging:
        replaced = _replaceable(out, files)
        written = _read_marker(out)
        for name, text in files.items():
            # A file name that is not valid Unicode must not cost the whole report.
            (staging / name).write_bytes(text.encode("utf-8", errors="replace"))
            # The old digest stays, so that a run stopped between two renames can be repeated.
            written[name] = [_digest(staging / name), *replaced[name]]
        (staging / MARKER).write_text(json.dumps({"files": written}), encoding="utf-8")
        for name in (MARKER, *files):
            patiently((staging / name).replace, out / name)


@contextmanager
def _staging(out: Path) -> Iterator[Path]:
    # Not a private folder: on Windows, files would stay private after they have moved out of it.
    staging = out / f"{_STAGING}{secrets.token_hex(4)}"
    try:
        for left_by_a_killed_run in out.glob(f"{_STAGING}*"):
            shutil.rmtree(left_by_a_killed_run, ignore_errors=True)
        staging.mkdir(parents=True)
        yield staging
    except OSError as error:
        raise PlagscopeError(
            f"Cannot write the report into {out}: {error.strerror or error}. Choose another "
            "folder with --out, or free some space and close programs that have the report open."
        ) from error
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _replaceable(out: Path, names: Iterable[str]) -> dict[str, list[str]]:
    """The digest of each file that is there already. Raises if one is not as we wrote it."""
    ours = _read_marker(out)
    present = {name: [_digest(out / name)] if (out / name).exists() else [] for name in names}
    for name, digests in present.items():
        if digests and digests[0] not in ours.get(name, ()):
            raise PlagscopeError(
                f"{out / name} was not written by Plagscope, or has been edited since, so it "
                "will not be overwritten. Move it, or choose another folder with --out."
            )
        if digests:
            # This changes nothing, but fails on Windows while a spreadsheet has the file open.
            patiently((out / name).rename, out / name)
    return present


def _read_marker(out: Path) -> dict[str, list[str]]:
    try:
        files = json.loads((out / MARKER).read_bytes())["files"]
        return {name: list(digests) for name, digests in files.items()}
    except (FileNotFoundError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
