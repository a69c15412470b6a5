"""The one file that says what an index holds. Replacing it is the commit."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from plagscope.model import PlagscopeError
from plagscope.runtime.atomic import write_file
from plagscope.runtime.in_use import patiently
from plagscope.store.errors import Damaged
from plagscope.store.parts import FILE_NAME, Part

MANIFEST = "manifest.json"
KIND = "plagscope-index"
FORMAT = 1


@dataclass(frozen=True)
class SegmentRecord:
    entries: int
    characters: int
    documents: Part
    layers: Mapping[str, Part]

    @property
    def parts(self) -> list[Part]:
        return [self.documents, *self.layers.values()]


@dataclass(frozen=True)
class Manifest:
    layers: Mapping[str, str] = field(default_factory=dict)
    """Each layer's signature. Every file of that layer was built with it."""
    segments: tuple[SegmentRecord, ...] = ()

    @property
    def files(self) -> set[str]:
        return {part.file for segment in self.segments for part in segment.parts}


def write_manifest(folder: Path, manifest: Manifest, mode: int) -> None:
    body = {"kind": KIND, "format": FORMAT, **asdict(manifest)}
    text = json.dumps({**body, "sha256": _checksum(body)}, indent=1)
    write_file(folder / MANIFEST, f"{text}\n".encode(), mode)


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        body = json.loads(patiently(path.read_bytes))
    except (FileNotFoundError, NotADirectoryError):
        raise _no_manifest(folder, "it is missing") from None
    except (ValueError, RecursionError):
        raise _no_manifest(folder, "it is not JSON") from None
    if not isinstance(body, dict) or body.get("kind") != KIND:
        raise _no_manifest(folder, "it is not an index's manifest")
    # The format is judged before the checksum, which a later format may compute otherwise.
    if isinstance(body.get("format"), int) and body["format"] > FORMAT:
        raise PlagscopeError(
            f"The index in {folder} has format {body['format']}, which is newer than this "
            f"release's format {FORMAT}. Upgrade Plagscope to use it."
        )
    if body.pop("sha256", None) != _checksum(body):
        raise _DamagedManifest(path, "its checksum is wrong")
    try:
        return Manifest(body["layers"], tuple(map(_segment_record, body["segments"])))
    except (KeyError, TypeError, ValueError) as error:
        raise _DamagedManifest(path, "its fields are not those of format 1") from error


def _segment_record(fields: dict[str, Any]) -> SegmentRecord:
    layers = {name: Part(**part) for name, part in fields["layers"].items()}
    return SegmentRecord(
        fields["entries"], fields["characters"], Part(**fields["documents"]), layers
    )


def _checksum(body: dict[str, Any]) -> str:
    canonical = json.dumps(body, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(canonical.encode()).hexdigest()


class _DamagedManifest(Damaged):
    def __str__(self) -> str:
        return (
            f"The index file {self.path} is damaged: {self.problem}. "
            "Restore its folder from a backup, or add the documents to a new index."
        )


def _no_manifest(folder: Path, problem: str) -> PlagscopeError:
    if folder.is_dir() and any(FILE_NAME.fullmatch(path.name) for path in folder.iterdir()):
        return _DamagedManifest(folder / MANIFEST, problem)
    return PlagscopeError(
        f"{folder} is not a Plagscope index. Check the path; to make an index, "
        "run `plagscope index add DIR PATH...` with a new or empty folder as DIR."
    )
