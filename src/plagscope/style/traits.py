"""What a writer cannot help and a reader can count, each time that it occurs in a text."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from plagscope.model import Span
from plagscope.style.arrays import Integers
from plagscope.style.own_words import GAP
from plagscope.style.streams import CAPITAL, INNER_APOSTROPHE, NUMBER, Streams, mark_number, span_of
from plagscope.style.usage import Usage
from plagscope.text.hashing import code_points, hash_strings
from plagscope.text.tokens import STOP

_MARKS = {
    "commas": [mark_number(",")],
    "semicolons": [mark_number(";")],
    "colons": [mark_number(":")],
    "dashes": [mark_number("—")],
    "hyphens": [mark_number("-")],
    "brackets": [mark_number("("), mark_number("[")],
    "question marks": [mark_number("?")],
    "exclamation marks": [mark_number("!")],
    "quotation marks": [mark_number('"')],
    "contractions and possessives": [INNER_APOSTROPHE],
    "capitalised words": [CAPITAL],
    "numbers": [NUMBER],
}
_WORD_GROUPS = (
    *("i me my", "we us our", "you your", "he him his", "she her", "they them their", "it its"),
    *("is are", "was were had", "the", "a an", "of", "to", "and", "but", "that", "which", "not no"),
    *("this these", "because", "if when", "so", "also", "will", "can may must should"),
    *("would could", "however thus therefore", "very quite really", "while whereas although yet"),
)
_WORDS = {
    **{
        "use of "
        + ", ".join("“I”" if word == "i" else f"“{word}”" for word in group.split()): group
        for group in _WORD_GROUPS
    },
    "missing apostrophes, as in “dont”": "dont doesnt didnt isnt arent wasnt werent couldnt "
    "wouldnt shouldnt havent hasnt cant im ive youre theyre thats theres whats",
}
_ENDINGS = ("ing", "ed", "ly", "tion")
_LONG_WORD = 9
_OF_SPELLING = (*_WORDS, *(f"words ending in “-{ending}”" for ending in _ENDINGS), "long words")
_OF_PLACE = (
    "words that the word list lacks, such as misspellings",
    "use of “i” for “I”",
    "sentences that start with a small letter",
    "sentences that start with “And”, “But”, “So” or “Because”",
    "commas before “and”, “but”, “so” or “because”",
    "spaces before a comma or full stop",
    "commas and full stops with no space after them",
    "sentences",
)
TRAITS = (*_MARKS, *_OF_SPELLING, *_OF_PLACE)
SENTENCES = TRAITS.index("sentences")
_GROUP_OF = {word: at for at, group in enumerate(_WORDS.values()) for word in group.split()}
_JOINING = len(_OF_SPELLING)
_FIRST_PERSON, _PLAIN = _JOINING + 1, _JOINING + 2
_TRAIT_OF_MARK = np.full(INNER_APOSTROPHE + 1, -1)
for _trait, _numbers in enumerate(_MARKS.values()):
    _TRAIT_OF_MARK[_numbers] = _trait
(_ET_CETERA,) = hash_strings(["etc"])
_SPACES = np.array([chr(code).isspace() for code in range(0x3002)])


@dataclass(frozen=True)
class Traits:
    offsets: Integers
    """In order."""
    kinds: Integers
    """Places in `TRAITS`."""

    def within(self, span: Span) -> Integers:
        first, stop = self.offsets.searchsorted(span)
        return np.bincount(self.kinds[first:stop], minlength=len(TRAITS))

    def between(self, cuts: Integers) -> Integers:
        """Counts from each offset to the next; the outer stretches run to the text's ends."""
        cells = cuts[1:].searchsorted(self.offsets, "right") * len(TRAITS) + self.kinds
        return np.bincount(cells, minlength=len(cuts) * len(TRAITS)).reshape(len(cuts), -1)


def traits_of(streams: Streams, usage: Usage) -> Traits:
    text = streams.analysed
    origin, end = span_of(text, 0, streams.ruler.sentences)
    # The padding lets each test look at a character's neighbours.
    points = code_points(f"  {text.text[origin:end]}  ")
    shift = origin - 2
    starts, marks_at = text.starts - shift, streams.mark_offsets - shift
    marks = streams.by_name["marks"].tokens
    spelling = text.lexicon.column(_described, text.rows)[text.rows]

    is_small = _is_small(points[starts])
    opens = np.zeros(len(text), np.bool_)
    opens[text.sentence_bounds[:-1]] = True
    opens &= text.breaks == STOP
    gaps_before = np.searchsorted(np.flatnonzero(points == ord(GAP)), starts)
    follows_words = np.diff(gaps_before, prepend=0) == 0
    ends = np.r_[0, text.ends[:-1]] - shift
    before, after = points[ends.clip(0)], points[ends.clip(0) + 1]
    # An ellipsis, or a mark inside brackets or quotation marks, may stand within a sentence.
    has_ended = np.isin(before, code_points(".?!")) & is_space(after)
    has_ended &= np.roll(text.words, 1) != _ET_CETERA
    pauses = marks_at[(marks == mark_number(",")) | (marks == mark_number("."))]
    last_shown = np.maximum.accumulate(np.where(is_space(points), 0, np.arange(len(points))))
    placed = (
        starts[is_small & spelling[:, _PLAIN] & ~usage.lists(text.words)],
        starts[is_small & spelling[:, _FIRST_PERSON] & (points[starts + 1] != ord("."))],
        starts[opens & is_small & follows_words & has_ended],
        starts[opens & spelling[:, _JOINING] & follows_words],
        starts[(before == ord(",")) & spelling[:, _JOINING] & follows_words],
        pauses[
            is_space(points[pauses - 1])
            & _is_letter(points[last_shown[pauses - 1]])
            & ~np.isin(points[pauses + 1], code_points(".0123456789"))
            & (points[pauses + 2] != ord("."))
        ],
        pauses[
            _is_letter(points[pauses[:, None] + [-2, -1, 1]]).all(axis=1)
            & ((points[pauses] == ord(",")) | ~_is_small(points[pauses + 1]))
        ],
        starts[opens],
    )
    words, of_spelling = np.nonzero(spelling[:, : len(_OF_SPELLING)])
    of_place = np.repeat(np.arange(len(placed)), [len(each) for each in placed])
    offsets = np.concatenate([marks_at, starts[words], *placed]) + shift
    kinds = np.concatenate(
        [_TRAIT_OF_MARK[marks], len(_MARKS) + of_spelling, len(TRAITS) - len(placed) + of_place]
    )
    order = np.argsort(offsets, kind="stable")
    order = order[kinds[order] >= 0]
    return Traits(offsets[order], kinds[order])


def is_space(points: NDArray[np.uint32]) -> NDArray[np.bool_]:
    return _SPACES.take(points, mode="clip")


def _is_small(points: NDArray[np.uint32]) -> NDArray[np.bool_]:
    return (points >= ord("a")) & (points <= ord("z"))


def _is_letter(points: NDArray[np.uint32]) -> NDArray[np.bool_]:
    return _is_small(points | np.uint32(32))


def _described(spellings: Sequence[str]) -> NDArray[np.bool_]:
    """A column for each of `_OF_SPELLING`, then `_JOINING`, `_FIRST_PERSON` and `_PLAIN`."""
    rows = np.zeros((len(spellings), _PLAIN + 1), np.bool_)
    for row, word in zip(rows, spellings, strict=True):
        if word in _GROUP_OF:
            row[_GROUP_OF[word]] = True
        row[len(_WORDS) :] = (
            *map(word.endswith, _ENDINGS),
            len(word) >= _LONG_WORD,
            word in ("and", "but", "so", "because"),
            word == "i",
            len(word) > 2 and word.isascii() and word.isalpha(),
        )
    return rows
