"""The forms of a word under which it is compared."""

import unicodedata
from collections.abc import Sequence

import regex
import Stemmer

from plagscope.text.lookalikes import folded_to_latin, to_latin

FILLERS = "\u3164\uffa0"
"""Hangul fillers, which show as a space."""
THIN_SPACES = "\u2006\u200a"
HYPHENS = "-\u00ad\u2010"
LINE_END = r"[ \t]{0,4}(?>\r\n|[\n\r])[ \t]{0,40}+"

_IGNORABLE = regex.compile(
    rf"[{HYPHENS}]{LINE_END}|[\p{{Default_Ignorable_Code_Point}}{THIN_SPACES}]"
)
_LATIN = regex.compile(r"\p{Latin}")
_ACCENTS = regex.compile(r"[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]")
_STEM_LETTERS = 7


def plain_spelling(word: str) -> str:
    """The word in lower case and one Unicode form, with disguises taken off."""
    if word.isascii() and word.isprintable():
        return word.lower()
    word = _IGNORABLE.sub("", word)
    if _LATIN.search(word):
        word = _mapped(word, to_latin())
    return unicodedata.normalize("NFC", unicodedata.normalize("NFKC", word).lower())


def skeleton(spelling: str) -> str:
    """What two spellings of one word have in common.

    A word made only of look-alikes gives no sign of its script, so both scripts hash alike.
    Case is folded first, which keeps honest Russian and Greek equal to themselves in any case.
    """
    if spelling.isascii():
        return spelling
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", spelling.casefold()))
    return _mapped(unicodedata.normalize("NFC", bare), folded_to_latin())


def _mapped(word: str, twins: dict[str, str]) -> str:
    return "".join(twins.get(letter, letter) for letter in word)


def stems(skeletons: Sequence[str]) -> list[str]:
    """English endings go, and then a cut that serves every language.

    A stem depends on the word alone, so a misjudged language cannot hide a match.
    """
    stemmed = Stemmer.Stemmer("english", 0).stemWords(skeletons)
    return [
        stem[: _STEM_LETTERS - (not stem.isascii())] if stem.isalpha() else stem for stem in stemmed
    ]
