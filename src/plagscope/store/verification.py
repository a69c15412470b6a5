"""Finding damaged files, and saving what they still hold."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from plagscope.runtime.progress import track
from plagscope.store.building import Builder
from plagscope.store.entries import entry_for
from plagscope.store.errors import Damaged
from plagscope.store.manifest import Manifest, SegmentRecord, read_manifest
from plagscope.store.parts import MappedPart, Part
from plagscope.store.segment import Segment, Stored
from plagscope.store.snapshot import explained
from plagscope.store.transaction import leftovers, transaction
from plagscope.store.writer import batch_size


@dataclass(frozen=True)
class Verification:
    entries: int = 0
    files: int = 0
    damaged: tuple[tuple[Path, str], ...] = ()
    """Each damaged file, with what is wrong with it."""
    leftovers: tuple[Path, ...] = ()
    """Files of a running or interrupted write, or old ones that were in use.

    The next write deletes them.
    """


@dataclass(frozen=True)
class Repair:
    damaged: tuple[tuple[Path, str], ...]
    lost: int
    lost_names: tuple[str, ...]
    """Those names of the lost documents that could still be read."""


def verify(folder: Path) -> Verification:
    """Compare every file with its checksum. This only reads, and can run beside a writer."""
    with explained(folder):
        while True:
            try:
                manifest = read_manifest(folder)
            except Damaged as damage:
                return Verification(damaged=((damage.path, damage.problem),))
            damaged = _damaged_parts(folder, manifest)
            if not damaged or read_manifest(folder) == manifest:
                return Verification(
                    entries=sum(record.entries for record in manifest.segments),
                    files=len(manifest.files) + 1,
                    damaged=tuple(damaged.values()),
                    leftovers=tuple(leftovers(folder, manifest)),
                )


def repair(folder: Path) -> Repair:
    """Drop damaged layer files, which can be built again, and keep every sound document."""
    with transaction(folder) as change, explained(folder):
        damaged = _damaged_parts(folder, change.manifest)
        builder = Builder(change.folder, change.folder, change.mode, ())
        segments, lost, lost_names = [], 0, list[str]()
        for record in change.manifest.segments:
            if record.documents in damaged:
                batches = batch_size().batches(_salvage(folder, record, lost_names))
                saved = list(map(builder.create, batches))
                segments += saved
                lost += record.entries - sum(each.entries for each in saved)
            else:
                sound = {name: part for name, part in record.layers.items() if part not in damaged}
                segments.append(replace(record, layers=sound))
        change.manifest = replace(change.manifest, segments=tuple(segments))
    return Repair(tuple(damaged.values()), lost, tuple(lost_names))


def _damaged_parts(folder: Path, manifest: Manifest) -> dict[Part, tuple[Path, str]]:
    parts = [part for record in manifest.segments for part in record.parts]
    damaged = {}
    for part in track(parts, "Verifying", len(parts)):
        try:
            MappedPart(folder, part).verify()
        except Damaged as damage:
            damaged[part] = damage.path, damage.problem
    return damaged


def _salvage(folder: Path, record: SegmentRecord, lost_names: list[str]) -> Iterator[Stored]:
    """The documents whose name, author and text still give their id. The others are listed."""
    with suppress(Damaged):
        segment = Segment(folder, replace(record, layers={}))
        for row in range(record.entries):
            with suppress(Damaged):
                entry = segment.entries[row]
                lost_names.append(entry.name)
                document = segment.document(row)
                if entry_for(document, entry.label) == entry:
                    lost_names.pop()
                    yield entry, document
