"""Where the words of a text are, and what punctuation stands between them."""

import unicodedata
from collections.abc import Iterable

import numpy as np
import regex
from numpy.typing import NDArray

from plagscope.model import Span
from plagscope.runtime.kernels import kernel
from plagscope.text.hashing import SEED, code_points, mix
from plagscope.text.words import FILLERS

# What precedes a word, from the weakest break to the strongest.
JOINED, SPACE, OTHER_MARK, COMMA, COLON, TIGHT_STOP, STOP = range(7)
_WIDE_STOP, _LETTER, _SYLLABLE, _ACCENT, _INVISIBLE, _UNSEEN = range(7, 13)

LONGEST_WORD = 64

# Scripts without spaces: each character is a word, so that a line end changes nothing.
UNSPACED = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ーｰ]"
)
_IGNORABLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_classes = np.full(0x110000, _UNSEEN, np.uint8)


def _class_of(character: str) -> int:
    category = unicodedata.category(character)
    if character in FILLERS:
        return SPACE
    if _IGNORABLE.match(character):
        return _INVISIBLE
    if category[0] == "M" or character in "ﾞﾟำ":
        return _ACCENT
    if category[0] in "LN" and character != "ʼ":
        return _SYLLABLE if UNSPACED.match(character) else _LETTER
    for characters, found in (
        (".!?…", STOP),
        ("。｡！？．؟।॥۔።։", _WIDE_STOP),
        (":;：；؛", COLON),
        (",，、،", COMMA),
    ):
        if character in characters:
            return found
    return SPACE if character.isspace() else OTHER_MARK


def tokenise(
    text: str, joints: Iterable[Span] = ()
) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.uint64], NDArray[np.uint8]]:
    """Each word's start, end, a hash of its spelling, and the break before it.

    A word runs on across `joints`.
    """
    codes = code_points(text)
    classes = _classes[codes]
    unseen = np.unique(codes[classes == _UNSEEN])
    if len(unseen):
        _classes[unseen] = [_class_of(chr(code)) for code in unseen]
        classes = _classes[codes]
    for start, end in joints:
        classes[start:end] = _INVISIBLE
    return _scan(codes, classes)


@kernel
def _scan(
    codes: NDArray[np.uint32], classes: NDArray[np.uint8]
) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.uint64], NDArray[np.uint8]]:
    starts = np.empty(len(codes), np.int32)
    ends = np.empty(len(codes), np.int32)
    spellings = np.empty(len(codes), np.uint64)
    breaks = np.empty(len(codes), np.uint8)
    count = 0
    letters = 0  # In the open word; zero between words.
    extendable = False
    strongest = STOP
    spaced = True
    for position in range(len(codes)):
        found = classes[position]
        if found == _INVISIBLE or (found == _ACCENT and letters == 0):
            continue
        if found < _LETTER:
            letters = 0
            spaced = spaced or found in (SPACE, _WIDE_STOP)
            strongest = max(strongest, min(int(found), STOP))
            continue
        continues = found == _ACCENT or (found == _LETTER and extendable)
        if not (continues and 0 < letters < LONGEST_WORD):
            starts[count] = position
            spellings[count] = SEED
            breaks[count] = TIGHT_STOP if strongest == STOP and not spaced else strongest
            count += 1
            letters, strongest, spaced, extendable = 0, JOINED, False, found == _LETTER
        letters += 1
        ends[count - 1] = position + 1
        spellings[count - 1] = mix(spellings[count - 1], np.uint64(codes[position]))
    return (
        starts[:count].copy(),
        ends[:count].copy(),
        spellings[:count].copy(),
        breaks[:count].copy(),
    )
