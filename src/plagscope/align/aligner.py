"""Two analysed texts in, aligned passages out."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from plagscope.align.fingerprints import BLOCK_WORDS, block_count, build_postings, fingerprints
from plagscope.align.finish import finish
from plagscope.align.grid import build_grid
from plagscope.align.hits import find_hits
from plagscope.align.model import ONE_LANGUAGE, Model, shipped_model
from plagscope.align.regions import Region, find_regions
from plagscope.align.runs import shared_runs
from plagscope.align.select import Passage, select
from plagscope.align.side import prepare_side
from plagscope.learned.vectors import WordVectors, shipped_vectors
from plagscope.model import Alignment
from plagscope.text.analysis import AnalysedText

SURE_OF_WORDS = 35.0
"""A cluster of hits this strong is always aligned."""
_LARGEST_GRID = 12_000_000
_LONGEST_SIDE = 30_000


def fits_one_grid(words: int, source_words: int) -> bool:
    return words * source_words <= _LARGEST_GRID and max(words, source_words) <= _LONGEST_SIDE


@dataclass(frozen=True)
class Aligner:
    model: Model
    vectors: WordVectors
    translates: bool = False
    doubt: float = 0.0
    """Log odds to take off, for a source that is the likeliest of many."""

    def whole(self, text: AnalysedText, source: AnalysedText) -> list[Alignment]:
        return finish(text, source, self._passages(text, source), self.translates)

    def within(
        self, text: AnalysedText, source: AnalysedText, regions: Iterable[Region]
    ) -> list[Alignment]:
        passages = []
        for region in regions:
            part, source_part = parts(text, source, region)
            shift = int(text.starts.searchsorted(part.starts[0]))
            source_shift = int(source.starts.searchsorted(source_part.starts[0]))
            passages += [
                Passage(a + shift, b + shift, c + source_shift, d + source_shift, score)
                for a, b, c, d, score in self._passages(part, source_part)
            ]
        return finish(text, source, passages, self.translates)

    def _passages(self, text: AnalysedText, source: AnalysedText) -> list[Passage]:
        if not len(text) or not len(source):
            return []
        grid = build_grid(_recent_side(text, self.vectors), _recent_side(source, self.vectors))
        return select(grid, shared_runs(text.words, source.words), self.model, self.doubt)


# One text is usually compared with many in a row.
_recent_side = lru_cache(maxsize=4)(prepare_side)


def parts(
    text: AnalysedText, source: AnalysedText, region: Region
) -> tuple[AnalysedText, AnalysedText]:
    return (
        text.part(region.first * BLOCK_WORDS, region.last * BLOCK_WORDS),
        source.part(region.source_first * BLOCK_WORDS, region.source_last * BLOCK_WORDS),
    )


@cache
def shipped_aligner() -> Aligner:
    return Aligner(shipped_model(ONE_LANGUAGE), shipped_vectors())


def pair_regions(text: AnalysedText, source: AnalysedText) -> list[Region]:
    blocks = block_count(len(source))
    hits = find_hits(text, [build_postings([fingerprints(source)])], [blocks])
    return find_regions(hits, np.array([0, blocks]), 8 + len(text) // 1000, SURE_OF_WORDS)


def align(
    text: AnalysedText, source: AnalysedText, aligner: Aligner | None = None
) -> list[Alignment]:
    """The passages of `text` that come from `source` in the same language, in order."""
    aligner = aligner or shipped_aligner()
    if fits_one_grid(len(text), len(source)):
        return aligner.whole(text, source)
    return aligner.within(text, source, pair_regions(text, source))
