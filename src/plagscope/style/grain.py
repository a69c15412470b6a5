"""A text's finer streams, which keep spelling, case and the shape of its sentences."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from plagscope.style.arrays import Integers
from plagscope.style.own_words import GAP
from plagscope.style.streams import (
    BUCKETS,
    CAPITAL,
    NUMBER,
    Stream,
    Streams,
    function_numbers,
    mark_table,
    span_of,
)
from plagscope.style.traits import TRAITS, Traits, is_space
from plagscope.style.usage import Hashes
from plagscope.text.hashing import code_points, hash_ngrams

GRAIN_BUCKETS = {
    "content": BUCKETS["content"],
    "words": 1 << 16,
    "word_pairs": 1 << 17,
    "shape_pairs": 1 << 14,
    "shape_triples": 1 << 16,
    "letters": 1 << 16,
    "traits": len(TRAITS),
}
"""Marks count as words. A shape is a function word, a mark, or another word's ending."""
_ENDINGS = ("ing", "ed", "ly", "tion", "s")
_LETTERS = 5


def grain_of(streams: Streams, traits: Traits) -> Streams:
    text, marks = streams.analysed, streams.by_name["marks"].tokens
    origin, end = span_of(text, 0, streams.ruler.sentences)
    points = code_points(text.text[origin:end])
    cuts = text.starts[text.sentence_bounds[1:-1]]

    def stream(name: str, hashes: Hashes, offsets: Integers) -> Stream:
        tokens = (hashes >> np.uint64(40)).astype(np.int32) % np.int32(GRAIN_BUCKETS[name])
        return Stream(tokens, _bounds(offsets[: len(tokens)], cuts))

    initials = points[text.starts - origin]
    capital = ((initials >= ord("A")) & (initials <= ord("Z"))).astype(np.uint64) << np.uint64(8)
    endings = text.lexicon.column(_endings, text.rows)[text.rows]
    is_function = function_numbers(text.words) >= 0
    shown = (marks != CAPITAL) & (marks != NUMBER)
    offsets = np.r_[text.starts, streams.mark_offsets[shown]]
    order = np.argsort(offsets, kind="stable")
    offsets, punctuation = offsets[order], marks[shown].astype(np.uint64) << np.uint64(16)
    words = np.r_[text.words + capital, punctuation][order]
    shapes = np.r_[np.where(is_function, text.words, endings) + capital, punctuation][order]
    letters, letter_offsets = _letters(points)
    by_name = {
        "content": streams.by_name["content"],
        "words": stream("words", hash_ngrams(words, 1), offsets),
        "word_pairs": stream("word_pairs", hash_ngrams(words, 2), offsets),
        "shape_pairs": stream("shape_pairs", hash_ngrams(shapes, 2), offsets),
        "shape_triples": stream("shape_triples", hash_ngrams(shapes, 3), offsets[1:]),
        "letters": stream("letters", hash_ngrams(letters, _LETTERS), letter_offsets[2:] + origin),
        "traits": Stream(traits.kinds.astype(np.int32), _bounds(traits.offsets, cuts)),
    }
    return replace(streams, by_name=by_name)


def _bounds(offsets: Integers, cuts: NDArray[np.int32]) -> Integers:
    return np.concatenate([[0], offsets.searchsorted(cuts), [len(offsets)]])


def _letters(points: NDArray[np.uint32]) -> tuple[Hashes, Integers]:
    """The characters and their offsets, with any white space as one, and like marks as one."""
    blank = is_space(points) | (points == ord(GAP))
    kept = np.flatnonzero(~(blank & np.roll(blank, 1)))
    marks = mark_table().take(points, mode="clip")
    folded = np.where(blank, ord(" "), np.where(marks > 0, marks, points))
    return folded[kept].astype(np.uint64), kept


def _endings(spellings: Sequence[str]) -> Hashes:
    def ending(word: str) -> int:
        if word[:1].isdigit():
            return len(_ENDINGS) + 1
        return next((at for at, end in enumerate(_ENDINGS) if word.endswith(end)), len(_ENDINGS))

    return np.array([ending(word) for word in spellings], np.uint64)
