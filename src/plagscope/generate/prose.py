"""Text with one spacing and one typography, so that no seam shows where two texts are joined."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from plagscope.model import Span
from plagscope.text.analysis import analyse
from plagscope.text.tokens import STOP

_TYPOGRAPHY = str.maketrans(
    {"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "—": "--", "…": "..."}
    | dict.fromkeys("\u00ad\u200b\ufeff", "")
    | dict.fromkeys(map(chr, range(32)), " ")
)
_VOWEL_SOUND = re.compile(
    r"(?!U[A-Z])(?i:(?!eu|ew|one|uni[cfoqtv]|u[bkrst][aeiou]|u\.)[aeiou]|heir|hono|hones|hour)"
)
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"``|''", '"'),
        (r" _ ", "--"),  # The news wires' dash.
        (r"_", ""),  # Project Gutenberg's italics.
        (r"\*(?: \*)+", " "),  # Its scene breaks.
        (r" {2,}", " "),
        (r" ?(-{2,}) ?", r"\1"),
        (r" (?=[,;:!?%)\]]|\.(?!\d)|'s\b)", ""),
        (r"(?<=[(\[$£]) ", ""),
        (r"(?<=\w) -(?=[^\W\d])", "-"),
        (r"(?<=s) '(?= )", "'"),
        (r"(?<!\.)\.\.(?!\.)", "."),
    )
]


def tidy(text: str) -> str:
    """One line, single spaces, straight quotes, and no space on the wrong side of a mark."""
    text = " ".join(unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY).split())
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return _attach_quotes(text).strip()


def article_for(word: str, like: str) -> str:
    """The indefinite article before this word, with the first letter of `like`."""
    return like[0] + ("n" if _VOWEL_SOUND.match(word) else "")


def _attach_quotes(text: str) -> str:
    """A quotation mark between two spaces joins what it opens or closes."""
    parts = f" {text} ".split('"')
    inside = False
    for after in range(1, len(parts)):
        space_before, space_after = parts[after - 1].endswith(" "), parts[after].startswith(" ")
        inside = not inside if space_before == space_after else space_before
        if space_before and space_after:
            if inside:
                parts[after] = parts[after][1:]
            else:
                parts[after - 1] = parts[after - 1][:-1]
    return '"'.join(parts)


@dataclass(frozen=True, eq=False)
class Prose:
    """Sentences, joined by single spaces."""

    text: str
    starts: NDArray[np.int64]
    """Where each sentence starts, and where one more would."""
    words_before: NDArray[np.int64]
    """The number of words before each of `starts`."""

    @classmethod
    def of(cls, sentences: Iterable[str]) -> "Prose":
        listed = list(sentences)
        return cls(
            " ".join(listed),
            np.array([0, *accumulate(len(sentence) + 1 for sentence in listed)]),
            np.array([0, *accumulate(sentence.count(" ") + 1 for sentence in listed)]),
        )

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def words(self) -> int:
        return int(self.words_before[-1])

    def span(self, first: int, last: int) -> Span:
        return Span(int(self.starts[first]), int(self.starts[last]) - 1)

    def slice(self, first: int, last: int) -> str:
        return self.text[slice(*self.span(first, last))]

    def sentences(self, first: int = 0, last: int | None = None) -> list[str]:
        return [self.slice(n, n + 1) for n in range(first, len(self) if last is None else last)]

    def reach(self, first: int, words: float) -> int:
        """The end of the fewest sentences from `first` that hold so many words, or of the text."""
        return min(int(self.words_before.searchsorted(self.words_before[first] + words)), len(self))


def split_sentences(tidied: str) -> list[str]:
    """Cut only at a space after a stop, as another sentence could be put there unnoticed."""
    analysed = analyse(tidied)
    openers = analysed.sentence_bounds[1:-1]
    openers = openers[analysed.breaks[openers] == STOP]
    cuts = [-1]
    gaps = zip(analysed.ends[openers - 1].tolist(), analysed.starts[openers].tolist(), strict=True)
    for end, start in gaps:
        space = tidied.rfind(" ", end, start)
        if space >= 0 and not tidied[start].islower():
            cuts.append(space)
    ends = [*cuts[1:], len(tidied)]
    return [tidied[cut + 1 : end] for cut, end in zip(cuts, ends, strict=True) if end > cut + 1]
