"""Adding and removing documents and layers. Each call is one commit."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from dataclasses import replace as changed
from functools import partial
from pathlib import Path
from typing import TypeVar

from plagscope.model import Document
from plagscope.runtime.executors import map_ordered
from plagscope.store.building import Builder, Layer
from plagscope.store.entries import Entry, entry_for
from plagscope.store.manifest import Manifest, SegmentRecord, read_manifest
from plagscope.store.segment import Segment, Stored
from plagscope.store.snapshot import explained
from plagscope.store.transaction import Transaction, transaction

T = TypeVar("T")

SEGMENT_CHARACTERS = 24_000_000
SEGMENT_ENTRIES = 50_000
SMALL_SEGMENTS_BEFORE_MERGE = 8


@dataclass(frozen=True)
class Additions:
    added: list[Entry] = field(default_factory=list)
    unchanged: list[Entry] = field(default_factory=list)
    """Entries that already held a document that was offered."""
    replaced: list[Entry] = field(default_factory=list)
    """Entries that were erased."""
    namesakes: list[Entry] = field(default_factory=list)
    """Older entries that were kept beside an added one of the same name."""


def add(
    folder: Path,
    documents: Iterable[Document],
    layers: Sequence[Layer],
    executor: Executor,
    label: str | None = None,
    replace: bool = False,
) -> Additions:
    """Add the documents that are not there yet, making the index if need be.

    With `replace`, every other entry that has an offered document's name is erased.
    """
    with transaction(folder, create=True) as change:
        before = _entries_by_segment(change)
        known = {entry.id: entry for entries in before for entry in entries}
        result = Additions()

        def unseen() -> Iterator[Stored]:
            offered = set()
            for document in documents:
                entry = entry_for(document, label)
                if entry.id in offered:
                    continue
                offered.add(entry.id)
                old = known.get(entry.id)
                if old and not (replace and label not in (None, old.label)):
                    result.unchanged.append(old)
                else:
                    result.added.append(entry)
                    yield entry, document

        builder = _adopt(change, layers)
        batches = _batches(unseen(), lambda item: (item[0].characters, 1))
        created = list(map_ordered(executor, builder.create, batches, "Indexing", per_worker=1))

        kept = {entry.id for entry in result.unchanged}
        names = {entry.name for entry in result.added + (result.unchanged if replace else [])}
        same_name = [old for old in known.values() if old.name in names and old.id not in kept]
        (result.replaced if replace else result.namesakes).extend(same_name)
        _erase(change, before, result.replaced, builder, executor)
        _set_segments(change, [*change.manifest.segments, *created])
        _compact(change, builder, executor)
        _complete(change, builder, executor)
    return result


def remove(
    folder: Path,
    choose: Callable[[Sequence[Entry]], Collection[Entry]],
    layers: Sequence[Layer],
    executor: Executor,
) -> list[Entry]:
    """Erase the entries that `choose` picks from all of them, while no other writer can act.

    Their segments are written anew, with `layers` and no others.
    """
    with transaction(folder) as change:
        before = _entries_by_segment(change)
        chosen = list(choose([entry for entries in before for entry in entries]))
        builder = _adopt(change, layers)
        _erase(change, before, chosen, builder, executor)
        _complete(change, builder, executor)
    return chosen


def ensure_layer(folder: Path, layer: Layer, executor: Executor) -> None:
    """Build the layer from stored text wherever it is absent or has another signature.

    With nothing to build this only reads, so it neither waits for a writer nor needs to be one.
    """
    with explained(folder):
        manifest = read_manifest(folder)
    if manifest.layers.get(layer.name) == layer.signature and all(
        layer.name in record.layers for record in manifest.segments
    ):
        return
    with transaction(folder) as change:
        _complete(change, _adopt(change, [layer]), executor)


def drop_layer(folder: Path, name: str) -> bool:
    """Delete a layer and forget its signature. False if the index did not have it."""
    with transaction(folder) as change:
        had_it = name in change.manifest.layers
        change.manifest = _without_layer(change.manifest, name)
    return had_it


def _entries_by_segment(change: Transaction) -> list[list[Entry]]:
    with explained(change.folder):
        return [list(Segment(change.folder, record).entries) for record in change.manifest.segments]


def _adopt(change: Transaction, layers: Sequence[Layer]) -> Builder:
    """Record the layers' signatures, and let go of files that were built with others."""
    for layer in layers:
        if change.manifest.layers.get(layer.name) != layer.signature:
            rest = _without_layer(change.manifest, layer.name)
            change.manifest = changed(rest, layers={**rest.layers, layer.name: layer.signature})
    return Builder(change.folder, change.mode, tuple(layers))


def _without_layer(manifest: Manifest, name: str) -> Manifest:
    segments = tuple(
        changed(record, layers={key: part for key, part in record.layers.items() if key != name})
        for record in manifest.segments
    )
    return Manifest({key: value for key, value in manifest.layers.items() if key != name}, segments)


def _erase(
    change: Transaction,
    entries_by_segment: Sequence[Sequence[Entry]],
    chosen: Collection[Entry],
    builder: Builder,
    executor: Executor,
) -> None:
    ids = frozenset(entry.id for entry in chosen)
    untouched, thinned = [], []
    for record, entries in zip(change.manifest.segments, entries_by_segment, strict=True):
        losses = sum(entry.id in ids for entry in entries)
        if losses == 0:
            untouched.append(record)
        elif losses < len(entries):
            thinned.append([record])
    rewritten = map_ordered(executor, partial(builder.merge, without=ids), thinned, "Erasing")
    _set_segments(change, [*untouched, *rewritten])


def _compact(change: Transaction, builder: Builder, executor: Executor) -> None:
    """Every search visits every segment, so small ones must not pile up."""
    small = [record for record in change.manifest.segments if _is_small(record)]
    if len(small) < SMALL_SEGMENTS_BEFORE_MERGE:
        return
    batches = _batches(small, lambda record: (record.characters, record.entries))
    groups = [group for group in batches if len(group) > 1]
    merged = map_ordered(executor, partial(builder.merge, without=frozenset()), groups, "Merging")
    gone = {record.documents for group in groups for record in group}
    untouched = [record for record in change.manifest.segments if record.documents not in gone]
    _set_segments(change, [*untouched, *merged])


def _is_small(record: SegmentRecord) -> bool:
    return 2 * record.characters <= SEGMENT_CHARACTERS and 2 * record.entries <= SEGMENT_ENTRIES


def _complete(change: Transaction, builder: Builder, executor: Executor) -> None:
    wanted = {layer.name for layer in builder.layers}
    segments = change.manifest.segments
    lacking = [record for record in segments if not wanted <= record.layers.keys()]
    completed = map_ordered(executor, builder.complete, lacking, "Updating the index")
    by_file = {record.documents: record for record in completed}
    _set_segments(change, [by_file.get(record.documents, record) for record in segments])


def _set_segments(change: Transaction, segments: Iterable[SegmentRecord]) -> None:
    change.manifest = changed(change.manifest, segments=tuple(segments))


def _batches(items: Iterable[T], size_of: Callable[[T], tuple[int, int]]) -> Iterator[list[T]]:
    """Runs of items that fit one segment, given each item's characters and entries."""
    batch: list[T] = []
    characters = entries = 0
    for item in items:
        more_characters, more_entries = size_of(item)
        if batch and (
            characters + more_characters > SEGMENT_CHARACTERS
            or entries + more_entries > SEGMENT_ENTRIES
        ):
            yield batch
            batch, characters, entries = [], 0, 0
        batch.append(item)
        characters += more_characters
        entries += more_entries
    if batch:
        yield batch
