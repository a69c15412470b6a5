"""Comparing one text with one given source, in any languages."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from plagscope.align.aligner import Aligner, align, fits_one_grid, shipped_aligner
from plagscope.align.fingerprints import block_count
from plagscope.align.languages import Languages, differ, languages_of
from plagscope.align.regions import find_regions
from plagscope.model import Alignment, PlagscopeError
from plagscope.retrieve import translation
from plagscope.text.analysis import AnalysedText, analyse

Analysed = tuple[AnalysedText, Languages]
_LONGEST_REMEMBERED = 20_000


@dataclass(frozen=True)
class Comparison:
    alignments: tuple[Alignment, ...]
    unchecked: tuple[str, ...] = ()


def compare(text: str, source: str, model: str | None = None) -> Comparison:
    ours, theirs = analysed(text), analysed(source)
    translator: Aligner | None = None
    unchecked: tuple[str, ...] = ()
    if differ(ours[1].present, theirs[1].present):
        loaded = _aligner_or_notice(model)
        if isinstance(loaded, str):
            unchecked = (loaded,)
        else:
            translator = loaded
            unchecked = translation.beyond_the_model(ours[1].present | theirs[1].present, model)
    return Comparison(tuple(compare_with(ours, theirs, shipped_aligner(), translator)), unchecked)


def compare_with(
    text: Analysed, source: Analysed, aligner: Aligner, translator: Aligner | None
) -> list[Alignment]:
    found = align(text[0], source[0], aligner)
    if translator and differ(text[1].present, source[1].present):
        return translation.combined(found, _align_translated(text, source, translator))
    return found


def _align_translated(text: Analysed, source: Analysed, aligner: Aligner) -> list[Alignment]:
    if fits_one_grid(len(text[0]), len(source[0])):
        found = aligner.whole(text[0], source[0])
    else:
        from plagscope.retrieve import vector_layer

        blocks = block_count(len(source[0]))
        shard = vector_layer.vector_arrays([vector_layer.block_vectors(*source, aligner.vectors)])
        hits = vector_layer.find_foreign_hits(*text, aligner.vectors, [shard], [blocks])
        doubtful = 8 + len(text[0]) // 1000
        regions = find_regions(hits, np.array([0, blocks]), doubtful, vector_layer.SURE_OF_MEANING)
        found = aligner.within(text[0], source[0], regions)
    return translation.across_languages(found, text, source)


def analysed(text: str) -> Analysed:
    """Texts recur from pair to pair: many short ones are remembered, and a few long ones."""
    return _short_texts(text) if len(text) <= _LONGEST_REMEMBERED else _long_texts(text)


def _analysed(text: str) -> Analysed:
    words = analyse(text)
    return words, languages_of(words)


_short_texts, _long_texts = lru_cache(1024)(_analysed), lru_cache(3)(_analysed)


@cache
def _aligner_or_notice(model: str | None) -> Aligner | str:
    """A failed download is not tried again for every pair."""
    try:
        return translation.translation_aligner(model)
    except PlagscopeError as error:
        return translation.not_checked(error)
