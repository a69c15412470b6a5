"""How much is built at a time, and which segments are merged."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from plagscope.store.manifest import SegmentRecord
from plagscope.store.segment import Segment, Stored

T = TypeVar("T")

# Erasing one entry copies its whole segment, which is why segments do not grow without end.
BATCHES_IN_A_SEGMENT = 40
SEGMENTS_BEFORE_MERGE = 8
_MOST_TIMES_THE_REST = 4


class BatchSize(NamedTuple):
    """As much as a layer is built for in memory."""

    characters: int
    entries: int

    def batches(self, stored: Iterable[Stored]) -> Iterator[list[Stored]]:
        return self._runs(stored, lambda item: (item[0].characters, 1), 1)

    def batches_in(self, segment: Segment) -> list[range]:
        entries = segment.entries
        if self._fullness(segment.record) <= 1:
            return [range(len(entries))]
        runs = self._runs(range(len(entries)), lambda row: (entries[row].characters, 1), 1)
        return [range(run[0], run[-1] + 1) for run in runs]

    def worth_merging(self, segments: Sequence[SegmentRecord]) -> list[list[SegmentRecord]]:
        """Only segments with the same layers go together, so that a merge loses none."""
        alike: dict[frozenset[str], list[SegmentRecord]] = defaultdict(list)
        for record in segments:
            if 2 * self._fullness(record) <= BATCHES_IN_A_SEGMENT:
                alike[frozenset(record.layers)].append(record)
        return [
            group
            for records in map(self._of_like_size, alike.values())
            for group in self._runs(records, _size, BATCHES_IN_A_SEGMENT)
            if len(group) > 1
        ]

    def _of_like_size(self, records: Sequence[SegmentRecord]) -> list[SegmentRecord]:
        """A large segment is not copied for the sake of a few essays."""
        sizes = sorted(map(self._fullness, records))
        while sizes and sizes[-1] > max(0.5, _MOST_TIMES_THE_REST * sum(sizes[:-1])):
            sizes.pop()
        if len(sizes) < SEGMENTS_BEFORE_MERGE:
            return []
        return [record for record in records if self._fullness(record) <= sizes[-1]]

    def _fullness(self, record: SegmentRecord) -> float:
        return max(record.characters / self.characters, record.entries / self.entries)

    def _runs(
        self, items: Iterable[T], size_of: Callable[[T], tuple[int, int]], room: int
    ) -> Iterator[list[T]]:
        """Runs of items that fit `room` batches, given each item's characters and entries."""
        run: list[T] = []
        characters = entries = 0
        for item in items:
            more_characters, more_entries = size_of(item)
            if run and (
                characters + more_characters > room * self.characters
                or entries + more_entries > room * self.entries
            ):
                yield run
                run, characters, entries = [], 0, 0
            run.append(item)
            characters += more_characters
            entries += more_entries
        if run:
            yield run


def _size(record: SegmentRecord) -> tuple[int, int]:
    return record.characters, record.entries
