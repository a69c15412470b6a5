"""A text with its languages, worked out once however many steps ask for it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.align.languages import NONE, Languages, code_of, languages_of
from plagscope.text.analysis import AnalysedText, analyse

_LONGEST_REMEMBERED = 20_000


class Analysed(NamedTuple):
    words: AnalysedText
    languages: Languages

    @property
    def english(self) -> bool:
        """Whether most of it is. A text too short to tell is taken to be."""
        by_word = self.languages.by_word
        return bool(2 * ((by_word == code_of("en")) | (by_word == NONE)).sum() >= len(by_word))

    def without(self, dropped: NDArray[np.bool_]) -> "Analysed":
        if not dropped.any():
            return self
        languages = Languages(self.languages.by_word[~dropped], self.languages.present)
        return Analysed(self.words.without(dropped), languages)


def analysed(text: str) -> Analysed:
    return _short_texts(text) if len(text) <= _LONGEST_REMEMBERED else _long_texts(text)


def _analysed(text: str) -> Analysed:
    words = analyse(text)
    return Analysed(words, languages_of(words))


_short_texts, _long_texts = lru_cache(1024)(_analysed), lru_cache(3)(_analysed)
