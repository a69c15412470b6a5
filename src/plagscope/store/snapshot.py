"""Reading an index. Readers take no lock and write nothing."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from plagscope.model import Document, PlagscopeError
from plagscope.store.entries import Entry
from plagscope.store.errors import Damaged
from plagscope.store.keys import Field
from plagscope.store.manifest import Manifest, read_manifest
from plagscope.store.segment import Segment


@dataclass(frozen=True)
class Snapshot:
    """One committed state, which later writes do not disturb."""

    segments: tuple[Segment, ...]
    layers: Mapping[str, str]
    """Each layer's signature. A segment may still lack a layer that is named here."""

    @classmethod
    def of(cls, folder: Path, manifest: Manifest) -> "Snapshot":
        return cls(tuple(Segment(folder, record) for record in manifest.segments), manifest.layers)

    def is_current(self, folder: Path) -> bool:
        with explained(folder):
            records = tuple(segment.record for segment in self.segments)
            return read_manifest(folder) == Manifest(self.layers, records)

    def has(self, segment: Segment, layer: str, signature: str) -> bool:
        return self.layers.get(layer) == signature and layer in segment.record.layers

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(entry for segment in self.segments for entry in segment.entries)

    def __len__(self) -> int:
        return sum(len(segment.entries) for segment in self.segments)

    def find(self, field: Field, values: Collection[str]) -> list[Entry]:
        """The entries that have one of these values. No others are parsed."""
        wanted = set(values)
        return [entry for segment in self.segments for _, entry in segment.find(field, wanted)]

    def mentioning(self, part: str) -> list[Entry]:
        """At least the entries that have this as their label, or between slashes in their name."""
        return [entry for segment in self.segments for entry in segment.mentioning(part)]

    def documents_by(self, authors: Collection[str]) -> Iterator[tuple[Entry, Document]]:
        wanted = set(authors)
        for segment in self.segments:
            for position, entry in segment.find("author", wanted):
                yield entry, segment.document(position)


def open_index(folder: Path) -> Snapshot:
    with explained(folder):
        while True:
            manifest = read_manifest(folder)
            try:
                return Snapshot.of(folder, manifest)
            except Damaged:
                # A missing file is no damage if a writer has just committed and cleared it away.
                if read_manifest(folder) == manifest:
                    raise


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PlagscopeError(
            f"Cannot use the index in {folder}: {error.strerror}. Check its permissions, "
            "the room on its disk and the limit on open files, then try again."
        ) from error
