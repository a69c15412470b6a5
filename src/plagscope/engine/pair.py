"""Comparing one text with one given source, in any languages."""

from dataclasses import dataclass

import numpy as np

from plagscope.align.aligner import Aligner, fits_one_grid, pair_regions
from plagscope.align.analysed import Analysed, analysed
from plagscope.align.fingerprints import block_count
from plagscope.align.languages import differ
from plagscope.align.regions import Region, find_regions
from plagscope.engine import translation
from plagscope.engine.engine import Engine
from plagscope.engine.judging import NEAR_MISS_LOG_ODDS, AlignedPair
from plagscope.engine.linking import linked
from plagscope.model import Alignment
from plagscope.retrieve import vector_layer


@dataclass(frozen=True)
class Comparison:
    alignments: tuple[Alignment, ...]
    unchecked: tuple[str, ...] = ()


def compare(engine: Engine, text: str, source: str, *, links: bool = True) -> Comparison:
    """PAN's files have no place for links, so its commands do not ask for them."""
    ours, theirs = analysed(text), analysed(source)
    sides, unchecked = (ours.words, theirs.words), engine.gaps(ours)
    aligned = engine.aligner().align(*sides, pair_regions(*sides), least=NEAR_MISS_LOG_ODDS)
    found = AlignedPair(ours, theirs.words, aligned).by_near_misses(engine.weigher)
    found = list(linked(engine, found, ours, theirs.words)) if links else found
    if differ(ours.languages.present, theirs.languages.present):
        if failure := translation.recent_failure(engine.translation_model):
            return Comparison(tuple(found), (*unchecked, failure))
        languages = ours.languages.present | theirs.languages.present
        unchecked += translation.beyond_the_model(languages, engine.translation_model)
        foreign = translations(engine, ours, theirs)
        foreign = list(linked(engine, foreign, ours, theirs.words)) if links else foreign
        found = translation.combined(found, foreign)
    return Comparison(tuple(found), unchecked)


def translations(
    engine: Engine, text: Analysed, source: Analysed, doubt: float = 0.0
) -> list[Alignment]:
    translator = engine.translator()
    regions = _foreign_regions(text, source, translator)
    aligned = translator.align(text.words, source.words, regions, doubt, doubt)
    found = AlignedPair(text, source.words, aligned, doubt).as_translation()
    return translation.across_languages(found, text, source)


def _foreign_regions(text: Analysed, source: Analysed, translator: Aligner) -> list[Region] | None:
    if fits_one_grid(len(text.words), len(source.words)):
        return None
    blocks, vectors = block_count(len(source.words)), translator.vectors
    shard = vector_layer.vector_arrays([vector_layer.block_vectors(*source, vectors)])
    hits = vector_layer.find_neighbours(*text, vectors, [shard], [blocks]).standing_out()
    doubtful = 8 + len(text.words) // 1000
    return find_regions(hits, np.array([0, blocks]), doubtful, vector_layer.SURE_OF_MEANING)
