"""Layers that an index lacks, built elsewhere by a reader, who may not write to it."""

from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from pathlib import Path

from plagscope.store.building import Builder, Layer, completed
from plagscope.store.errors import Damaged
from plagscope.store.parts import MappedPart, Part
from plagscope.store.segment import Segment
from plagscope.store.snapshot import explained, open_index
from plagscope.store.writer import batch_size


@dataclass(frozen=True)
class Spare:
    folder: Path
    """The caller removes it. Its files tell of the texts, so only the user may read them."""
    parts: Mapping[tuple[str, str], Part] = field(default_factory=dict)
    """By the names of segment and layer."""

    def open(self, segment: Segment, layer: Layer) -> MappedPart | None:
        part = self.parts.get((segment.name, layer.name))
        return None if part is None else MappedPart(self.folder, part)


def spare_layers(index: Path, layer: Layer, spare: Spare, executor: Executor) -> Spare:
    """`spare`, with the layer for each segment that has none of this signature."""
    with explained(spare.folder):
        spare.folder.mkdir(0o700, parents=True, exist_ok=True)
    builder = Builder(index, spare.folder, 0o600, (layer,))
    while True:
        snapshot = open_index(index)
        lacking = [
            replace(segment.record, layers={})
            for segment in snapshot.segments
            if not snapshot.has(segment, layer.name, layer.signature)
        ]
        try:
            built = completed(builder, lacking, batch_size(), executor, "Preparing the index")
        except Damaged:
            # A missing file is no damage if a writer has just committed and cleared it away.
            if snapshot.is_current(index):
                raise
        else:
            parts = {(each.documents.file, layer.name): each.layers[layer.name] for each in built}
            return replace(spare, parts={**spare.parts, **parts})
