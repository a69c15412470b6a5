"""The forms of a word under which it is compared."""

import unicodedata
from collections.abc import Sequence

import regex
import Stemmer

from plagscope.text.lookalikes import TO_LATIN

_IGNORABLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_LATIN = regex.compile(r"\p{Latin}")
_ACCENTS = regex.compile(r"[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]")
_TO_LATIN = str.maketrans(TO_LATIN)
# A word made only of look-alikes gives no sign of its script, so both scripts hash alike.
# Case is folded first, which keeps honest Russian and Greek equal to themselves in any case.
_SKELETON = str.maketrans(
    {letter.casefold(): latin.lower() for letter, latin in TO_LATIN.items()} | {"ı": "i"}
)
_STEM_LETTERS = 7


def plain_spelling(word: str) -> str:
    """The word in lower case and one Unicode form, with disguises taken off."""
    if word.isascii():
        return word.lower()
    word = unicodedata.normalize("NFKC", _IGNORABLE.sub("", word))
    if _LATIN.search(word):
        word = word.translate(_TO_LATIN)
    return unicodedata.normalize("NFC", word.lower())


def skeleton(spelling: str) -> str:
    """What two spellings of one word have in common."""
    if spelling.isascii():
        return spelling
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", spelling.casefold()))
    return unicodedata.normalize("NFC", bare).translate(_SKELETON)


def stems(skeletons: Sequence[str]) -> list[str]:
    """English endings go, and then a cut that serves every language.

    A stem depends on the word alone, so a misjudged language cannot hide a match.
    """
    stemmed = Stemmer.Stemmer("english", 0).stemWords(skeletons)
    return [
        stem[: _STEM_LETTERS - (not stem.isascii())] if stem.isalpha() else stem for stem in stemmed
    ]
