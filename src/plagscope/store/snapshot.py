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
from plagscope.store.manifest import read_manifest
from plagscope.store.segment import Segment


@dataclass(frozen=True)
class Snapshot:
    """One committed state, which later writes do not disturb."""

    segments: tuple[Segment, ...]
    layers: Mapping[str, str]
    """Each layer's signature. A segment may still lack a layer that is named here."""

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(entry for segment in self.segments for entry in segment.entries)

    def __len__(self) -> int:
        return sum(len(segment.entries) for segment in self.segments)

    def find(self, field: Field, values: Collection[str]) -> list[Entry]:
        """The entries that have one of these values. No others are parsed."""
        wanted = set(values)
        return [entry for segment in self.segments for _, entry in segment.find(field, wanted)]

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
                segments = tuple(Segment(folder, record) for record in manifest.segments)
                return Snapshot(segments, manifest.layers)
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
