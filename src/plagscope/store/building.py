"""The tasks that write segment files. They run in workers and change no committed file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from plagscope.model import Document, PlagscopeError
from plagscope.store.manifest import MANIFEST, SegmentRecord
from plagscope.store.parts import Arrays, write_part
from plagscope.store.segment import Segment, Stored, pack_documents


@dataclass(frozen=True)
class Layer:
    """Arrays derived from a segment's documents, which can always be built again."""

    name: str
    """Lower-case letters."""
    signature: str
    """Changes whenever `build` would give other arrays."""
    build: Callable[[Sequence[Document]], Arrays]


@dataclass(frozen=True)
class Builder:
    folder: Path
    mode: int
    layers: tuple[Layer, ...]

    def create(self, stored: Sequence[Stored]) -> SegmentRecord:
        self._require_folder()
        record = SegmentRecord(
            entries=len(stored),
            characters=sum(entry.characters for entry, _ in stored),
            documents=write_part(self.folder, "documents", pack_documents(stored), self.mode),
            layers={},
        )
        return self._with_layers(record, [document for _, document in stored])

    def merge(self, group: Sequence[SegmentRecord], without: frozenset[str]) -> SegmentRecord:
        """One new segment of the group's documents, less those with the given ids."""
        stored = [item for record in group for item in self._load(record)]
        return self.create([item for item in stored if item[0].id not in without])

    def complete(self, record: SegmentRecord) -> SegmentRecord:
        """The same segment with the layers that it lacks."""
        return self._with_layers(record, [document for _, document in self._load(record)])

    def _with_layers(self, record: SegmentRecord, documents: Sequence[Document]) -> SegmentRecord:
        built = {
            layer.name: write_part(self.folder, layer.name, layer.build(documents), self.mode)
            for layer in self.layers
            if layer.name not in record.layers
        }
        return replace(record, layers={**record.layers, **built})

    def _load(self, record: SegmentRecord) -> list[Stored]:
        self._require_folder()
        segment = Segment(self.folder, replace(record, layers={}))
        # Copying unverified bytes would give damage a fresh, valid checksum.
        segment.verify_documents()
        return [(entry, segment.document(row)) for row, entry in enumerate(segment.entries)]

    def _require_folder(self) -> None:
        if not (self.folder / MANIFEST).exists():
            raise PlagscopeError(
                f"A worker cannot see the index in {self.folder}. "
                "Keep indexes, and temporary ones too (--scratch or TMPDIR), on a file system "
                "that every machine has at the same path."
            )
