"""An open index, with its segments' blocks and documents numbered through."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from plagscope.align.aligner import SURE_OF_WORDS, fits_one_grid
from plagscope.align.fingerprints import BLOCK_WORDS, Postings, block_count
from plagscope.align.hits import Hits, find_hits
from plagscope.align.languages import NONE
from plagscope.align.regions import Region, find_regions
from plagscope.model import Document, PlagscopeError
from plagscope.retrieve.word_layer import WORDS
from plagscope.store import Entry, Segment, open_index
from plagscope.store.parts import Arrays
from plagscope.text.analysis import AnalysedText

# How many weak clusters of hits are aligned, besides the sure ones.
_DOUBTFUL, _WORDS_A_DOUBTFUL = 8, 2500
_DOUBT = 0.25


class Excerpt(NamedTuple):
    """A stretch of a source to align with. No regions means all of it, with the whole text."""

    entry: Entry
    document: Document
    start: int
    end: int
    regions: list[Region]


class Collection:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._segments = open_index(folder).segments
        self._words = self.layer(WORDS.name)
        self.blocks = [len(arrays["block_starts"]) for arrays in self._words]
        self._first_documents = np.cumsum([0, *(len(s.entries) for s in self._segments)]).tolist()
        offsets = np.cumsum([0, *self.blocks])
        self.first_blocks = np.concatenate(
            [arrays["first_blocks"][:-1] + offsets[n] for n, arrays in enumerate(self._words)]
            + [offsets[-1:]]
        )
        self.languages = frozenset(
            code for arrays in self._words for code in arrays["languages"].tolist()
        )

    @property
    def doubt(self) -> float:
        """The more sources, the more of them resemble a passage by chance."""
        return _DOUBT * math.log(max(1, self._first_documents[-1]))

    def has_layer(self, name: str) -> bool:
        return all(segment.arrays(name) is not None for segment in self._segments)

    def layer(self, name: str) -> list[Arrays]:
        if not self.has_layer(name):
            raise PlagscopeError(
                f"The index in {self._folder} was changed during the check. Run the check again."
            )
        return [segment.arrays(name) or {} for segment in self._segments]

    def word_regions(self, text: AnalysedText, skip: frozenset[str]) -> list[Region]:
        shards = [Postings(arrays["entries"], arrays["directory"]) for arrays in self._words]
        hits = find_hits(text, shards, self.blocks)
        return self.regions(hits, skip, len(text), SURE_OF_WORDS)

    def regions(self, hits: Hits, skip: frozenset[str], words: int, sure: float) -> list[Region]:
        if skip:
            documents = self.first_blocks.searchsorted(hits.cells[:, 1], "right") - 1
            skipped = [n for n in np.unique(documents).tolist() if self.entry(n).id in skip]
            kept = ~np.isin(documents, skipped)
            hits = Hits(hits.cells[kept], hits.strengths[kept])
        doubtful = _DOUBTFUL + words // _WORDS_A_DOUBTFUL
        regions = find_regions(hits, self.first_blocks, doubtful, sure)
        if self._first_documents[-1] <= _DOUBTFUL:
            # A few short sources are all aligned, whether they were hit or not.
            regions += [
                Region(document, 0, block_count(words), 0, blocks)
                for document, blocks in enumerate(np.diff(self.first_blocks).tolist())
                if fits_one_grid(words, blocks * BLOCK_WORDS)
                and self.entry(document).id not in skip
            ]
        return regions

    def languages_in(self, region: Region) -> frozenset[int]:
        shard, _, position = self._locate(region.document)
        arrays = self._words[shard]
        blocks = arrays["block_languages"][arrays["first_blocks"][position] :]
        return frozenset(blocks[region.source_first : region.source_last].tolist()) - {NONE}

    def entry(self, document: int) -> Entry:
        _, segment, position = self._locate(document)
        return segment.entries[position]

    def excerpts(self, regions: Iterable[Region], words: int) -> Iterator[Excerpt]:
        """Only what the regions touch is cut out, so that a hit in a book costs no book."""
        by_document = defaultdict(list)
        for region in regions:
            by_document[region.document].append(region)
        for number, own in sorted(by_document.items()):
            shard, segment, position = self._locate(number)
            entry, document = segment.entries[position], segment.document(position)
            low, high = self._words[shard]["first_blocks"][position : position + 2]
            starts = np.append(self._words[shard]["block_starts"][low:high], len(document.text))
            if fits_one_grid(words, int(high - low) * BLOCK_WORDS):
                yield Excerpt(entry, document, 0, len(document.text), [])
                continue
            for group in _overlapping(own):
                first, last = group[0].source_first, max(region.source_last for region in group)
                moved = [
                    r._replace(
                        source_first=r.source_first - first, source_last=r.source_last - first
                    )
                    for r in group
                ]
                yield Excerpt(entry, document, int(starts[first]), int(starts[last]), moved)

    def _locate(self, document: int) -> tuple[int, Segment, int]:
        shard = bisect_right(self._first_documents, document) - 1
        return shard, self._segments[shard], document - self._first_documents[shard]


def _overlapping(regions: list[Region]) -> list[list[Region]]:
    groups: list[list[Region]] = []
    reached = -1
    for region in sorted(regions, key=lambda region: region.source_first):
        if region.source_first > reached:
            groups.append([])
        groups[-1].append(region)
        reached = max(reached, region.source_last)
    return groups
