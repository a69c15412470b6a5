"""From n-gram matches to detections: what the two external reference detectors have in common."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import cycle, pairwise
from pathlib import Path

import numpy as np

from plagscope.model import Span
from plagscope.pan.annotations import Annotation
from plagscope.pan.files import read_text
from plagscope.pan.reference.ngrams import Matches, NgramHits, NgramIndex, Ngrams
from plagscope.runtime.executors import map_ordered
from plagscope.runtime.progress import track


def split_at_gaps(matches: Matches, max_step: int, min_matches: int) -> list[Matches]:
    """The largest groups in which, on each side, neighbours lie at most `max_step` apart.

    Each group has one source, at least `min_matches` distinct positions on each side, and is in
    text order. A cut on one side can open a gap on the other, so the sides take turns.
    """
    rows = np.arange(len(matches.source))
    group = matches.source
    for turn, positions in enumerate(cycle([matches.there, matches.here])):
        keys = (group << 32) + positions[rows]
        order = np.argsort(keys)
        steps = np.diff(keys[order], prepend=-max_step - 1)
        refined = np.cumsum(steps > max_step)
        is_kept = np.bincount(refined, steps > 0)[refined] >= min_matches
        is_stable = is_kept.all() and np.array_equal(refined, group[order])
        rows = rows[order][is_kept]
        group = np.cumsum(steps[is_kept] > max_step)
        if is_stable and turn % 2 == 1:
            break
    bounds = [*np.flatnonzero(np.diff(group, prepend=0)), len(rows)]
    return [matches.take(rows[start:end]) for start, end in pairwise(bounds)]


@dataclass(frozen=True)
class NgramDetector:
    ngrams: Callable[[str], Ngrams]
    sections: Callable[[NgramHits], list[Matches]]

    def detect(
        self, suspicious: Sequence[Path], sources: Sequence[Path], executor: Executor
    ) -> Iterator[Annotation]:
        """Workers read the sources; the index is large and stays in this process."""
        if not sources:
            return
        paths = [path.resolve() for path in sources]
        collection = NgramIndex(map_ordered(executor, self._read, paths, "Indexing"))
        for path in track(suspicious, "Comparing", len(suspicious)):
            for source, span, source_span in self._find(self._read(path), collection):
                yield Annotation(path.name, span, sources[source].name, source_span)

    def align(self, text: str, source: str) -> list[tuple[Span, Span]]:
        found = self._find(self.ngrams(text), NgramIndex([self.ngrams(source)]))
        return [(span, source_span) for _, span, source_span in found]

    def _read(self, path: Path) -> Ngrams:
        return self.ngrams(read_text(path))

    def _find(self, text: Ngrams, collection: NgramIndex) -> list[tuple[int, Span, Span]]:
        """Of sections that overlap in the text, the longest; of equals, the one listed first."""
        found = [
            (
                int(source[0]),
                Span(int(text.starts[here.min()]), int(text.ends[here.max()])),
                Span(int(collection.starts[there.min()]), int(collection.ends[there.max()])),
            )
            for source, here, there in self.sections(NgramHits(text, collection))
        ]
        is_taken = np.zeros(text.ends.max(initial=0), bool)
        kept = []
        for source, span, source_span in sorted(found, key=lambda section: -section[1].length):
            if not is_taken[span.start : span.end].any():
                is_taken[span.start : span.end] = True
                kept.append((source, span, source_span))
        return sorted(kept, key=lambda section: section[1])
