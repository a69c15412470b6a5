"""The languages of a text, judged cautiously: a second one sets off a download."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import regex
from numpy.typing import NDArray

from plagscope.align.fingerprints import BLOCK_WORDS
from plagscope.learned.multilingual import DEFAULT_LANGUAGES
from plagscope.text.analysis import AnalysedText
from plagscope.text.language import language_stretches

NONE = 0
# These are too close to tell apart, and close enough to be compared word for word.
_SAME_AS = {"bs": "hr", "nn": "no", "nb": "no", "ms": "id"}
_FEWEST_WORDS, _FEWEST_FOREIGN_WORDS = 15, 40
_FUNCTION_WEIGHT, _FUNCTION_SHARE, _FEW_FUNCTION_WORDS = 0.4, 0.15, 0.04
# A letter alone or with an index, a mix of Latin and Greek, or a mathematical letter.
_SYMBOL = regex.compile(
    r"[\p{Latin}\p{Greek}](?:[ijknt]{1,2}|\p{N}+)?|d[a-z]|\p{Latin}+\p{Greek}\w*|\p{Greek}+\p{Latin}\w*"
    r"|[\U0001d400-\U0001d7ff]\w*"
)


def code_of(language: str) -> int:
    return int.from_bytes(language.encode("ascii"))


def name_of(code: int) -> str:
    return code.to_bytes(2).decode("ascii")


@dataclass(frozen=True, eq=False)
class Languages:
    by_word: NDArray[np.uint16]
    present: frozenset[int]

    def by_block(self, step: int = BLOCK_WORDS) -> NDArray[np.uint16]:
        middles = np.arange(0, len(self.by_word), step) + BLOCK_WORDS // 2
        return self.by_word[np.minimum(middles, len(self.by_word) - 1)]

    def main_in(self, first: int, last: int) -> int:
        codes, counts = np.unique(self.by_word[first:last], return_counts=True)
        return int(codes[counts.argmax()])


def languages_of(text: AnalysedText) -> Languages:
    stretches = [
        (_SAME_AS.get(language, language), first, last)
        for language, first, last in language_stretches(text)
        if _is_prose(text, first, last)
    ]
    words: Counter[str] = Counter()
    for language, first, last in stretches:
        words[language] += last - first
    if not words:
        return Languages(np.zeros(len(text), np.uint16), frozenset())
    known = [name for name in words if name in DEFAULT_LANGUAGES and 10 * words[name] > len(text)]
    main = max(known or words, key=words.__getitem__)
    by_word, present = np.full(len(text), code_of(main), np.uint16), {code_of(main)}
    for language, first, last in stretches:
        if last - first >= _FEWEST_FOREIGN_WORDS and language in DEFAULT_LANGUAGES:
            by_word[first:last] = code_of(language)
            present.add(code_of(language))
    return Languages(by_word, frozenset(present))


def _is_prose(text: AnalysedText, first: int, last: int) -> bool:
    """Prose has function words. Lists of names, tables and equations pass for any language."""
    if last - first < _FEWEST_WORDS:
        return False
    sample = slice(first, last, 1 + (last - first) // 40)
    words = [text.text[a:b] for a, b in zip(text.starts[sample], text.ends[sample], strict=True)]
    numbers, symbols = (sum(map(test, words)) for test in (_is_a_number, _is_a_symbol))
    function_words = (text.weights[first:last] < _FUNCTION_WEIGHT).mean()
    is_wordy = 3 * numbers < len(words) and 2 * (numbers + symbols) < len(words)
    # Hebrew, Turkish and others join theirs to the next word. Names would have capitals.
    is_the_body = 2 * (last - first) > len(text) and 2 * sum(map(str.istitle, words)) < len(words)
    if is_the_body and (function_words >= _FEW_FUNCTION_WORDS or not "".join(words).isascii()):
        return is_wordy
    return bool(function_words >= _FUNCTION_SHARE) and is_wordy


def _is_a_number(word: str) -> bool:
    return word[0].isdigit()


def _is_a_symbol(word: str) -> bool:
    return _SYMBOL.fullmatch(word) is not None


def differ(first: frozenset[int], second: frozenset[int]) -> bool:
    """Whether some language of one is not some language of the other."""
    return bool(first and second) and len(first | second) > 1
