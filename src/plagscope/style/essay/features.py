"""A row for each sentence: how it is written, and what ties it to the sentences around it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plagscope.learned.vectors import shipped_vectors
from plagscope.style.arrays import Ranges, Reals, unit
from plagscope.style.background import UsualHabits
from plagscope.style.candidates import Signals
from plagscope.style.contrast import Contrast
from plagscope.style.grain import GRAIN_BUCKETS
from plagscope.style.kernels import Floats
from plagscope.style.manner import LEVELS, Manner
from plagscope.style.traits import TRAITS
from plagscope.text.analysis import AnalysedText
from plagscope.text.hashing import hash_strings

Column = tuple[str, NDArray[Any]]
"""A name, with a value for each sentence or one for the whole text."""

AXES = ("polish", *(f"voice_axis_{number}" for number in range(1, 13)))
"""The first parts rewrites from students' essays, and the others one classmate from another."""
_REACH = 7
_OPENERS = {
    "pronoun": "he she they it his her their its",
    "pointer": "this these that those such which",
    "addition": "also and another furthermore moreover besides additionally plus",
    "contrast": "but however yet although though instead still nevertheless",
    "result": "so therefore thus then because hence",
    "sequence": "first firstly second secondly third thirdly finally lastly next last",
    "preposition": "for in on as",
    "writer": "i my we our",
    "condition": "if when",
    "article": "the",
}
_OPENER_HASHES = [hash_strings(words.split()) for words in _OPENERS.values()]


@dataclass(frozen=True)
class Sentences:
    columns: tuple[str, ...]
    rows: Floats
    kinship: Floats
    """For each sentence, weights that add up to at most 1, for the others that it is most like."""


def sentences_of(manner: Manner, background: UsualHabits, signals: Signals) -> Sentences:
    contrast, text = Contrast(manner.grain, background), manner.grain.analysed
    ties = {
        "content": contrast.kinship("content"),
        "wording": (contrast.kinship("word_pairs") + contrast.kinship("letters")) / 2,
        "meaning": _likeness_of_meaning(text),
    }
    for matrix in ties.values():
        np.fill_diagonal(matrix, 0)
    names, columns = zip(
        *_shape(text, contrast),
        ("forest_inside", signals.inside),
        ("forest_start", signals.starts[:-1]),
        ("forest_end", signals.ends[1:]),
        *_affinities(contrast),
        *_habits(manner, contrast),
        *(column for name, matrix in ties.items() for column in _ties(name, matrix)),
        strict=True,
    )
    kinship = np.square(ties["content"] + 2 * ties["wording"] + ties["meaning"].clip(0) / 2)
    kinship /= kinship.sum(axis=1, keepdims=True) + 0.03
    rows = np.empty((len(kinship), len(names)), np.float32)
    for at, column in enumerate(columns):
        rows[:, at] = column
    return Sentences(_shared(names), rows, kinship.astype(np.float32))


def _shape(text: AnalysedText, contrast: Contrast) -> Iterator[Column]:
    ruler = contrast.ruler
    lengths, places = np.log(ruler.lengths), np.arange(ruler.sentences)
    yield "log_words", lengths
    yield "log_words_above_usual", lengths - np.median(lengths)
    yield "text_log_words", np.log([ruler.total])
    yield "text_length_spread", lengths.std(keepdims=True)
    yield "near_start", 1 / (1 + places)
    yield "near_end", 1 / (1 + places[::-1])
    yield "place", places / ruler.sentences
    yield "break_before", text.breaks[text.sentence_bounds[:-1]]
    openers = text.words[text.sentence_bounds[:-1], None]
    yield "opener_elsewhere", np.log((openers == openers.T).sum(axis=1))
    for name, words in zip(_OPENERS, _OPENER_HASHES, strict=True):
        yield f"opens_with_{name}", (openers == words).any(axis=1)


def _affinities(contrast: Contrast) -> Iterator[Column]:
    """A sentence's tokens given the text less its neighbours, who may be inserted with it."""
    ruler = contrast.ruler
    each = ruler.each_sentence()

    def around(before: int, after: int) -> Ranges:
        return Ranges((each.first - before).clip(0), (each.stop + after).clip(max=ruler.sentences))

    left_out = {f"outside_{a}_{b}": around(a, b) for a, b in ((0, 0), (2, 0), (0, 2), (5, 5))}
    before, after = Ranges(around(3, 0).first, each.first), Ranges(each.stop, around(0, 3).stop)
    scale = 1 / np.sqrt(ruler.lengths + 5)
    for stream in GRAIN_BUCKETS:
        for name, ranges in left_out.items():
            affinity = contrast.affinity_outside(stream, each, ranges)
            usual = affinity.sum(keepdims=True) / ruler.total
            yield f"{stream}_{name}", (affinity - usual * ruler.lengths) * scale
        yield f"text_{stream}_affinity", usual
        yield f"{stream}_given_before", contrast.affinity(stream, each, before) * scale
        yield f"{stream}_given_after", contrast.affinity(stream, each, after) * scale


def _habits(manner: Manner, contrast: Contrast) -> Iterator[Column]:
    """Each count in standard errors from the whole text's rate, and the rates that matter."""
    ruler, text = contrast.ruler, manner.grain.analysed
    lengths = ruler.lengths[:, None]
    counts = manner.traits.between(text.starts[ruler.words_before[:-1]].astype(np.int64))
    rates = counts.sum(axis=0) / ruler.total
    surplus = (counts - rates * lengths) / np.sqrt(rates * lengths + 0.3)
    yield from zip((f"surplus_{name}" for name in TRAITS), surplus.T, strict=True)
    sums = np.add.reduceat(manner.levels, ruler.words_before[:-1])
    means = sums.sum(axis=0) / ruler.total
    names = (*LEVELS, *AXES)
    departures = np.c_[sums - means * lengths, contrast.departures] / np.sqrt(lengths + 5)
    yield from zip((f"surplus_{name}" for name in names), departures.T, strict=True)
    usual = np.r_[means, contrast.voice][:, None]
    yield from zip((f"text_{name}" for name in names[: len(LEVELS) + 1]), usual, strict=False)
    yield "along_voice", departures[:, len(LEVELS) + 1 :] @ contrast.voice[1:]
    yield "text_polish_spread", departures[:, len(LEVELS)].std(keepdims=True)


def _likeness_of_meaning(text: AnalysedText) -> Reals:
    """Cosines of the sentences' word vectors, less most of what the whole text is about."""
    words = shipped_vectors().of(text)[text.rows] * text.weights[:, None]
    vectors = np.add.reduceat(words, text.sentence_bounds[:-1])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6
    vectors -= 0.7 * vectors.mean(axis=0)
    return unit(vectors @ vectors.T)


def _ties(name: str, matrix: Reals) -> Iterator[Column]:
    """To each nearby sentence, to the far ones, and between the two sides without the sentence."""
    count = len(matrix)
    places = np.arange(count)
    steps = np.r_[-_REACH:0, 1 : _REACH + 1]
    padded = np.pad(matrix, _REACH)
    near = padded[places[:, None] + _REACH, places[:, None] + _REACH + steps]
    yield from zip((f"{name}_tie_{step:+}" for step in steps), near.T, strict=True)
    is_far = np.abs(places - places[:, None]) > 3
    yield f"{name}_best_far_tie", (matrix * is_far).max(axis=1)
    yield f"{name}_mean_far_tie", (matrix * is_far).sum(axis=1) / is_far.sum(axis=1).clip(1)
    yield f"{name}_tie_to_opening", matrix[:, :3].max(axis=1)
    yield f"{name}_tie_to_closing", matrix[:, -3:].max(axis=1)
    offsets = places[:, None, None] + _REACH
    across = padded[offsets - np.arange(1, 5)[:, None], offsets + np.arange(1, 5)]
    yield f"{name}_bridge", across[:, 0, 0]
    yield f"{name}_best_bridge", across.max(axis=(1, 2))
    yield f"text_{name}_adjacent_tie", near[:, _REACH].mean(keepdims=True)


@cache
def _shared(names: tuple[str, ...]) -> tuple[str, ...]:
    """One copy of the names serves every text."""
    return names
