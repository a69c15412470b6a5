"""The tasks that write segment files. They run in workers and change no committed file."""

from collections import defaultdict
from collections.abc import Callable, Sequence, Set
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from plagscope.model import Document, PlagscopeError
from plagscope.runtime.executors import map_ordered
from plagscope.store.manifest import MANIFEST, SegmentRecord
from plagscope.store.merging import Thinned
from plagscope.store.parts import Arrays, MappedPart, Part
from plagscope.store.segment import Segment, Stored, merge_documents, pack_documents
from plagscope.store.sizes import BatchSize
from plagscope.store.writing import Contents, write_part

Built = dict[str, Part]


@dataclass(frozen=True)
class Layer:
    """Arrays derived from a segment's documents, which can always be built again."""

    name: str
    """Lower-case letters."""
    signature: str
    """Changes whenever `build` would give other arrays."""
    build: Callable[[Sequence[Document]], Arrays] | None
    """None if it cannot be built here. What is already built is then only carried along."""
    merge: Callable[[Sequence[Thinned]], Contents]
    """Gives what `build` would for the kept documents, from the arrays of their segments."""


@dataclass(frozen=True)
class Builder:
    folder: Path
    target: Path
    """Where new files go."""
    mode: int
    layers: tuple[Layer, ...]

    def create(self, stored: Sequence[Stored]) -> SegmentRecord:
        self._require_folder()
        return SegmentRecord(
            entries=len(stored),
            characters=sum(entry.characters for entry, _ in stored),
            documents=write_part(self.target, "documents", pack_documents(stored), self.mode),
            layers=self._built(self.layers, [document for _, document in stored]),
        )

    def merge(
        self, group: Sequence[SegmentRecord], without: Set[str] = frozenset()
    ) -> SegmentRecord:
        """One new segment of the group's documents, less those with the given ids."""
        segments = [self.open(record) for record in group]
        kept = [np.ones(record.entries, np.bool_) for record in group]
        characters = sum(record.characters for record in group)
        for segment, own in zip(segments, kept, strict=True):
            # Copying unverified bytes would give damage a fresh, valid checksum.
            segment.verify_documents()
            for position, entry in segment.find("id", without):
                own[position] = False
                characters -= entry.characters

        def release() -> None:
            for segment in segments:
                segment.release()

        columns = merge_documents([*map(Thinned, (each.columns for each in segments), kept)])
        documents = write_part(self.target, "documents", columns, self.mode, release)
        layers = {
            layer.name: self._merged(layer, [record.layers[layer.name] for record in group], kept)
            for layer in self.layers
            if all(layer.name in record.layers for record in group)
        }
        return SegmentRecord(sum(int(own.sum()) for own in kept), characters, documents, layers)

    def with_keys(self, record: SegmentRecord) -> SegmentRecord:
        """Its documents written anew, in the same order, so that its layers still fit."""
        return replace(self.merge([replace(record, layers={})]), layers=record.layers)

    def lacking(self, record: SegmentRecord) -> list[Layer]:
        return [layer for layer in self.layers if layer.build and layer.name not in record.layers]

    def build_batch(self, batch: tuple[SegmentRecord, range]) -> Built:
        """The layers that the segment lacks, for some of its documents."""
        record, rows = batch
        segment = self.open(record)
        if rows.start == 0:
            segment.verify_documents()
        return self._built(self.lacking(record), [segment.document(row) for row in rows])

    def join_batches(self, batches: Sequence[tuple[range, Built]]) -> Built:
        if len(batches) == 1:
            return batches[0][1]
        kept = [np.ones(len(rows), np.bool_) for rows, _ in batches]
        return {
            layer.name: self._merged(layer, [built[layer.name] for _, built in batches], kept)
            for layer in self.layers
            if layer.name in batches[0][1]
        }

    def open(self, record: SegmentRecord) -> Segment:
        self._require_folder()
        return Segment(self.folder, replace(record, layers={}))

    def _built(self, layers: Sequence[Layer], documents: Sequence[Document]) -> Built:
        return {
            layer.name: write_part(self.target, layer.name, layer.build(documents), self.mode)
            for layer in layers
            if layer.build
        }

    def _merged(
        self, layer: Layer, parts: Sequence[Part], kept: Sequence[NDArray[np.bool_]]
    ) -> Part:
        mapped = [MappedPart(self.target, part) for part in parts]
        for each in mapped:
            each.verify()

        def release() -> None:
            for each in mapped:
                each.release()

        contents = layer.merge([*map(Thinned, (each.arrays for each in mapped), kept)])
        return write_part(self.target, layer.name, contents, self.mode, release)

    def _require_folder(self) -> None:
        if not ((self.folder / MANIFEST).exists() and self.target.exists()):
            raise PlagscopeError(
                f"A worker cannot see the index in {self.folder}. "
                "Keep indexes, and temporary ones too (--scratch or TMPDIR), on a file system "
                "that every machine has at the same path."
            )


def completed(
    builder: Builder,
    records: Sequence[SegmentRecord],
    size: BatchSize,
    executor: Executor,
    label: str,
) -> list[SegmentRecord]:
    """The same segments with the layers that they lack."""
    tasks = [
        (record, rows)
        for record in records
        if builder.lacking(record)
        for rows in size.batches_in(builder.open(record))
    ]
    batches: dict[Part, list[tuple[range, Built]]] = defaultdict(list)
    results = map_ordered(executor, builder.build_batch, tasks, label) if tasks else ()
    for (record, rows), built in zip(tasks, results, strict=True):
        batches[record.documents].append((rows, built))
    joined = map_ordered(executor, builder.join_batches, list(batches.values()))
    new = dict(zip(batches, joined, strict=True))
    return [replace(r, layers={**r.layers, **new.get(r.documents, {})}) for r in records]
