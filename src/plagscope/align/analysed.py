"""A text with its languages, worked out once however many steps ask for it."""

import threading
from collections import OrderedDict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.align.languages import Languages, languages_of
from plagscope.text.analysis import AnalysedText, analyse

# An analysis takes about eight bytes a character.
_MOST_CHARACTERS, _OVERHEAD = 12_000_000, 300
_FEWEST_TEXTS = 3


class Analysed(NamedTuple):
    words: AnalysedText
    languages: Languages

    def without(self, dropped: NDArray[np.bool_]) -> "Analysed":
        if not dropped.any():
            return self
        languages = Languages(self.languages.by_word[~dropped], self.languages.present)
        return Analysed(self.words.without(dropped), languages)


class _Remembered:
    """The latest texts, up to a total length. The last few stay whatever their length."""

    def __init__(self) -> None:
        self._texts: OrderedDict[str, Analysed] = OrderedDict()
        self._characters = 0
        self._lock = threading.Lock()

    def __call__(self, text: str) -> Analysed:
        with self._lock:
            if text not in self._texts:
                words = analyse(text)
                self._texts[text] = Analysed(words, languages_of(words))
                self._characters += len(text) + _OVERHEAD
            self._texts.move_to_end(text)
            while self._characters > _MOST_CHARACTERS and len(self._texts) > _FEWEST_TEXTS:
                self._characters -= len(self._texts.popitem(last=False)[0]) + _OVERHEAD
            return self._texts[text]


analysed = _Remembered()
