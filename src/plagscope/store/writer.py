"""Adding and removing documents and layers. Each call is one commit."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from dataclasses import replace as changed
from functools import partial
from pathlib import Path

from plagscope.model import Document
from plagscope.runtime.executors import map_ordered
from plagscope.store.building import Builder, Layer, completed
from plagscope.store.entries import Entry, entry_for
from plagscope.store.manifest import Manifest, SegmentRecord
from plagscope.store.segment import Stored
from plagscope.store.sizes import BatchSize
from plagscope.store.snapshot import Snapshot, explained
from plagscope.store.transaction import Transaction, transaction

SEGMENT_CHARACTERS = 24_000_000
SEGMENT_ENTRIES = 50_000
"""The most in a new segment. Merged ones are larger."""
_UPDATING = "Updating the index"

Further = Callable[[Snapshot], Sequence[Layer]]
"""Names more layers, once it has seen the documents with the layers that were given."""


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
    further: Further | None = None,
    *,
    scope: str | None = None,
) -> Additions:
    """Add the documents that are not there yet, making the index if need be.

    With `replace`, every other entry that has an offered document's name is erased.
    """
    with transaction(folder, create=True) as change:
        before = _snapshot(change)
        result = Additions()

        def unseen() -> Iterator[Stored]:
            offered = set()
            for document in documents:
                entry = entry_for(document, label, scope)
                if entry.id in offered:
                    continue
                offered.add(entry.id)
                old = next(iter(before.find("id", [entry.id])), None)
                if old and not (replace and label not in (None, old.label)):
                    result.unchanged.append(old)
                else:
                    result.added.append(entry)
                    yield entry, document

        create = _adopt(change, layers).create
        batches = batch_size().batches(unseen())
        created = list(map_ordered(executor, create, batches, "Indexing", per_worker=1))

        kept = {entry.id for entry in result.unchanged}
        names = {entry.name for entry in result.added + (result.unchanged if replace else [])}
        same_name = [old for old in before.find("name", names) if old.id not in kept]
        (result.replaced if replace else result.namesakes).extend(same_name)
        before = Snapshot((), {})  # Unmapped, its files can be deleted on any system.
        # A relabelled entry has the id of the one that it replaces, so only old segments lose any.
        older = len(change.manifest.segments)
        _set_segments(change, [*change.manifest.segments, *created])
        builder = _complete(change, layers, further, executor)
        _erase(change, result.replaced, older, builder, executor)
        _compact(change, builder, executor)
    return result


def remove(
    folder: Path,
    choose: Callable[[Sequence[Entry]], Collection[Entry]],
    layers: Sequence[Layer],
    executor: Executor,
    further: Further | None = None,
) -> list[Entry]:
    """Erase the entries that `choose` picks from all of them, while no other writer can act.

    Their segments are written anew, with the layers that are named here and no others.
    """
    with transaction(folder) as change:
        chosen = list(choose(_snapshot(change).entries))
        builder = _complete(change, layers, further, executor)
        _erase(change, chosen, len(change.manifest.segments), builder, executor)
    return chosen


def update(
    folder: Path, layers: Sequence[Layer], executor: Executor, further: Further | None = None
) -> None:
    """Build each layer from stored text wherever it is absent or has another signature."""
    with transaction(folder) as change:
        builder = _complete(change, layers, further, executor)
        _compact(change, builder, executor)
        keyless = [each.record for each in _snapshot(change).segments if not each.has_keys]
        keyed = map_ordered(executor, builder.with_keys, keyless, _UPDATING)
        _rewrite(change, [keyless], keyed)


def drop_layer(folder: Path, name: str) -> bool:
    """Delete a layer and forget its signature. False if the index did not have it."""
    with transaction(folder) as change:
        had_it = name in change.manifest.layers
        change.manifest = _without_layer(change.manifest, name)
    return had_it


def batch_size() -> BatchSize:
    return BatchSize(SEGMENT_CHARACTERS, SEGMENT_ENTRIES)


def _snapshot(change: Transaction) -> Snapshot:
    with explained(change.folder):
        return Snapshot.of(change.folder, change.manifest)


def _adopt(change: Transaction, layers: Sequence[Layer]) -> Builder:
    """Record the layers' signatures, and let go of files that were built with others."""
    for layer in layers:
        if change.manifest.layers.get(layer.name) != layer.signature:
            rest = _without_layer(change.manifest, layer.name)
            change.manifest = changed(rest, layers={**rest.layers, layer.name: layer.signature})
    return Builder(change.folder, change.folder, change.mode, tuple(layers))


def _without_layer(manifest: Manifest, name: str) -> Manifest:
    segments = tuple(
        changed(record, layers={key: part for key, part in record.layers.items() if key != name})
        for record in manifest.segments
    )
    return Manifest({key: value for key, value in manifest.layers.items() if key != name}, segments)


def _complete(
    change: Transaction, layers: Sequence[Layer], further: Further | None, executor: Executor
) -> Builder:
    builder = _adopt(change, layers)
    records = change.manifest.segments
    _set_segments(change, completed(builder, records, batch_size(), executor, _UPDATING))
    if further is None:
        return builder
    return _complete(change, [*layers, *further(_snapshot(change))], None, executor)


def _erase(
    change: Transaction, chosen: Collection[Entry], among: int, builder: Builder, executor: Executor
) -> None:
    """From the first `among` segments."""
    ids = frozenset(entry.id for entry in chosen)
    change.erases = bool(ids)
    losses = [
        (segment.record, sum(1 for _ in segment.find("id", ids)))
        for segment in _snapshot(change).segments[:among]
    ]
    thinned = [[record] for record, lost in losses if 0 < lost < record.entries]
    rewritten = map_ordered(executor, partial(builder.merge, without=ids), thinned, "Erasing")
    _rewrite(change, [[record] for record, lost in losses if lost], rewritten)


def _compact(change: Transaction, builder: Builder, executor: Executor) -> None:
    """Every search visits every segment, so they must not pile up."""
    while groups := batch_size().worth_merging(change.manifest.segments):
        _rewrite(change, groups, map_ordered(executor, builder.merge, groups, "Merging"))


def _rewrite(
    change: Transaction, old: Iterable[Iterable[SegmentRecord]], new: Iterable[SegmentRecord]
) -> None:
    gone = {record.documents for group in old for record in group}
    untouched = [record for record in change.manifest.segments if record.documents not in gone]
    _set_segments(change, [*untouched, *new])


def _set_segments(change: Transaction, segments: Iterable[SegmentRecord]) -> None:
    change.manifest = changed(change.manifest, segments=tuple(segments))
