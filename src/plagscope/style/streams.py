"""A text as several streams of hashed tokens. White space leaves no trace in any of them."""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from plagscope.model import Span
from plagscope.style.arrays import Integers, Ruler
from plagscope.style.kernels import Tokens
from plagscope.text.analysis import AnalysedText, analyse
from plagscope.text.hashing import code_points

BUCKETS = {
    "function": 1 << 8,
    "content": 1 << 18,
    "marks": 1 << 6,
    "pairs": 1 << 18,
    "trigrams": 1 << 15,
}
FUNCTION_WORDS = """
    a an the this that these those each every some any no all both either neither such other another
    much many more most few less several own same one i me my myself we us our you your thou thee
    thy he him his himself she her herself it its itself they them their themselves who whom whose
    which what whatever nothing something anything everything of in to for with on at by from into
    upon about over under after before between among through during without within against toward
    towards up down out off away back around round above along across near like and but or nor so
    yet as if than because since while whilst until till unless though although whether when where
    why how then there here now thus hence therefore however also too very quite rather just only
    even still again ever never always often once soon already almost perhaps indeed really not
    am is are was were be been being have has had having do does did done will would shall should
    can could may might must ought get got let yes oh well s t d ll ve re m
"""
"""Changing these words or the marks below calls for training the model again."""
MARKS = (
    *(",", ".", ";", ":", "?", "!", "…", "-‐‑", "–—―", '"“”„«»', "'‘’`", "()", "[]{}"),
    *("_*", "/\\|", "&", "%", "$£€", "+=<>#@~^"),
)
"""Characters in one string count as one mark: word processors swap them unasked."""
CAPITAL, NUMBER, INNER_APOSTROPHE = range(len(MARKS) + 1, len(MARKS) + 4)
_CASE_BIT = 32
_OPENING = re.compile(r"[\"'“‘„«(\[_*]*\Z")
_CLOSING = re.compile(r"[.?!…:;\"'”’»)\]_*]*")
_LONGEST_MARKS = 8


@dataclass(frozen=True)
class Stream:
    tokens: Tokens
    bounds: Integers
    """The index of each sentence's first token, then the number of tokens."""


@dataclass(frozen=True)
class Streams:
    analysed: AnalysedText
    ruler: Ruler
    by_name: dict[str, Stream]
    mark_offsets: Integers
    """Where each token of the stream `marks` stands in the text."""


def mark_number(character: str) -> int:
    return next(number for number, marks in enumerate(MARKS, 1) if character in marks)


def streams_of(analysed: AnalysedText) -> Streams:
    bounds = analysed.sentence_bounds.astype(np.int64)
    # The words may be only a part of their text, and marks beyond them must not count.
    origin, end = span_of(analysed, 0, len(bounds) - 1)
    points = code_points(analysed.text[origin:end])
    starts, ends = analysed.starts - origin, analysed.ends - origin
    function = function_numbers(analysed.words)
    function_at, content_at = np.flatnonzero(function >= 0), np.flatnonzero(function < 0)
    content_bounds = np.searchsorted(content_at, bounds)
    marks, mark_offsets = _marks(points, starts, ends, bounds)
    words_before_mark = np.maximum(np.searchsorted(starts, mark_offsets, "right"), 1)
    # A pair is a word and what follows it: the first mark if there is one, or the next word.
    following = np.roll(analysed.words, -1)
    is_punctuation = marks <= len(MARKS)
    marked, first_mark = np.unique(words_before_mark[is_punctuation] - 1, return_index=True)
    following[marked] = marks[is_punctuation][first_mark]
    pairs = (analysed.words * np.uint64(31) + following) * np.uint64(0x9E3779B97F4A7C15)
    by_name = {
        "function": Stream(function[function_at], np.searchsorted(function_at, bounds)),
        "content": Stream(_buckets(analysed.stems[content_at], "content"), content_bounds),
        "marks": Stream(marks, np.searchsorted(words_before_mark, bounds, "right")),
        "pairs": Stream(_buckets(pairs, "pairs"), bounds),
        "trigrams": Stream(
            _trigrams(points, starts[content_at], ends[content_at] - 1), 2 * content_bounds
        ),
    }
    return Streams(analysed, Ruler(bounds), by_name, mark_offsets + origin)


def span_of(text: AnalysedText, first: int, stop: int) -> Span:
    """The characters of a run of sentences, with the marks that open and close it."""
    start, end = text.span(*text.sentence_bounds[[first, stop]])
    opening = _OPENING.search(text.text, max(start - _LONGEST_MARKS, 0), start)
    closing = _CLOSING.match(text.text, end, end + _LONGEST_MARKS)
    return Span(opening.start() if opening else start, closing.end() if closing else end)


def function_share(text: AnalysedText) -> float:
    return float(np.mean(function_numbers(text.words) >= 0))


def _trigrams(points: NDArray[np.uint32], starts: Tokens, lasts: Tokens) -> Tokens:
    """The first and the last three letters of these words, where their affixes show."""
    hashes = np.tile(np.array([1, 2], np.uint32), (len(starts), 1))
    for step in range(3):
        letters = points[np.minimum(starts + step, lasts)], points[np.maximum(lasts - step, starts)]
        for column, letter in enumerate(letters):
            hashes[:, column] = (hashes[:, column] + (letter | _CASE_BIT)) * np.uint32(2654435761)
    return (hashes.ravel() >> 17).astype(np.int32)


def _buckets(hashes: NDArray[np.uint64], stream: str) -> Tokens:
    return (hashes >> np.uint64(32)).astype(np.int32) & np.int32(BUCKETS[stream] - 1)


def function_numbers(words: NDArray[np.uint64]) -> Tokens:
    """Each word's place in FUNCTION_WORDS, or -1."""
    hashes, numbers = _function_table()
    slots = (words % np.uint64(len(hashes))).astype(np.int64)
    return np.where(hashes[slots] == words, numbers[slots], np.int32(-1))


@cache
def _function_table() -> tuple[NDArray[np.uint64], Tokens]:
    """A hash table just large enough that no two function words collide."""
    words = analyse(FUNCTION_WORDS).words
    size = 8191
    while len(np.unique(slots := words % np.uint64(size))) < len(np.unique(words)):
        size += 2
    hashes, numbers = np.zeros(size, np.uint64), np.full(size, -1, np.int32)
    hashes[slots], numbers[slots] = words, np.arange(len(words))
    return hashes, numbers


@cache
def mark_table() -> NDArray[np.uint8]:
    numbers = np.zeros(max(map(ord, "".join(MARKS))) + 2, np.uint8)
    for number, marks in enumerate(MARKS, 1):
        numbers[list(map(ord, marks))] = number
    return numbers


def _marks(
    points: NDArray[np.uint32], starts: Tokens, ends: Tokens, bounds: Integers
) -> tuple[Tokens, Integers]:
    """Punctuation, numbers and mid-sentence capitals, each with its offset."""
    numbers = mark_table().take(points, mode="clip")
    for single, repeated, run in (("-", "—", 2), (".", "…", 3)):
        at = np.flatnonzero(numbers[: len(numbers) - run + 1] == mark_number(single))
        for step in range(1, run):
            at = at[numbers[at + step] == mark_number(single)]
        numbers[at] = mark_number(repeated)
        for step in range(1, run):
            numbers[at + step] = 0
    initials = points[starts]
    is_capital = (initials >= ord("A")) & (initials <= ord("Z"))
    is_capital &= ends - starts > 1
    is_capital[bounds[:-1]] = False
    numbers[starts[is_capital]] = CAPITAL
    numbers[starts[(initials >= ord("0")) & (initials <= ord("9"))]] = NUMBER
    at = np.flatnonzero(numbers[1:-1] == mark_number("'")) + 1
    neighbours = points[[at - 1, at + 1]] | _CASE_BIT
    is_inner = ((neighbours >= ord("a")) & (neighbours <= ord("z"))).all(axis=0)
    numbers[at[is_inner]] = INNER_APOSTROPHE
    at = np.flatnonzero(numbers)
    return numbers[at].astype(np.int32), at
