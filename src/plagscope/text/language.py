"""Which language each sentence is in.

The tables are py3langid's model. Each distinct word is looked up once, not every byte of the text.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.runtime.kernels import kernel
from plagscope.text.analysis import AnalysedText, analyse
from plagscope.text.tokens import UNSPACED

SHIPPED = Path(__file__).parent / "data" / "languages"
STEPS_A_NAT = 20
"""The unit of the tables' costs."""
_NAT = 1 / STEPS_A_NAT
# One word, such as a foreign name, can count against a language by this much at most.
_MOST_DOUBT = 12
_SWITCH_COST = 55
_FEWEST_WORDS = 12
_SAMPLE_CHARACTERS = 200_000


class Tables(NamedTuple):
    """A trie of byte n-grams, numbered breadth first, for the Aho-Corasick search."""

    languages: NDArray[np.str_]
    first_child: NDArray[np.int32]
    labels: NDArray[np.uint8]
    """The byte that leads to each node. Siblings are sorted by it."""
    fallbacks: NDArray[np.int32]
    """Each node's longest proper suffix."""
    costs: NDArray[np.uint8]
    """[node, language]: how much less likely the n-gram is there than in its likeliest language."""


@cache
def _tables() -> Tables:
    paths = (SHIPPED / f"{name}.npy" for name in Tables._fields)
    return Tables(*(np.asarray(np.load(path, mmap_mode="r")) for path in paths))


def _doubts(spellings: Sequence[str]) -> NDArray[np.uint8]:
    """For each word and language, how much less likely that language is than the likeliest."""
    encoded = [
        b"" if not word.isalpha() and word.isascii()
        else (word if not word.isascii() and UNSPACED.match(word) else f" {word} ").encode()
        for word in spellings
    ]  # fmt: skip
    ends = np.cumsum([0, *map(len, encoded)])
    return _walk(np.frombuffer(b"".join(encoded), np.uint8), ends, *_tables()[1:])


@kernel
def _walk(
    text: NDArray[np.uint8],
    bounds: NDArray[np.int64],
    first_child: NDArray[np.int32],
    labels: NDArray[np.uint8],
    fallbacks: NDArray[np.int32],
    costs: NDArray[np.uint8],
) -> NDArray[np.uint8]:
    nodes = np.empty(len(text), np.int32)
    for word in range(len(bounds) - 1):
        node = 0
        for position in range(bounds[word], bounds[word + 1]):
            while True:
                low, high = first_child[node], first_child[node + 1]
                while high - low > 1:
                    middle = (low + high) >> 1
                    low, high = (low, middle) if text[position] < labels[middle] else (middle, high)
                if low < high and labels[low] == text[position]:
                    node = low
                    break
                if node == 0:
                    break
                node = fallbacks[node]
            nodes[position] = node
    # A pass of its own, so that the cache misses of the large table overlap.
    doubts = np.empty((len(bounds) - 1, costs.shape[1]), np.uint8)
    totals = np.empty(costs.shape[1], np.int32)
    for word in range(len(doubts)):
        totals[:] = 0
        for position in range(bounds[word], bounds[word + 1]):
            node = nodes[position]
            for language in range(len(totals)):
                totals[language] += costs[node, language]
        least = totals[0]
        for language in range(len(totals)):
            least = min(least, totals[language])
        for language in range(len(totals)):
            doubts[word, language] = min((totals[language] - least) * _NAT + 0.5, _MOST_DOUBT)
    return doubts


@kernel
def _cheapest_path(
    doubts: NDArray[np.uint8], rows: NDArray[np.int32], bounds: NDArray[np.int32]
) -> NDArray[np.int16]:
    sentences, languages = len(bounds) - 1, doubts.shape[1]
    costs = np.zeros(languages, np.int32)
    switched = np.empty((sentences, languages), np.bool_)
    path = np.empty(sentences, np.int16)
    leader = 0
    for sentence in range(sentences):
        ceiling = costs[leader] + _SWITCH_COST
        for language in range(languages):
            switched[sentence, language] = costs[language] > ceiling
            costs[language] = min(costs[language], ceiling)
        for word in range(bounds[sentence], bounds[sentence + 1]):
            row = doubts[rows[word]]
            for language in range(languages):
                costs[language] += row[language]
        leader = int(costs.argmin())
        path[sentence] = leader
    for sentence in range(sentences - 1, 0, -1):
        if not switched[sentence, path[sentence]]:
            path[sentence - 1] = path[sentence]
    return path


class LanguageRun(NamedTuple):
    language: str
    first: int
    last: int


def language_stretches(text: AnalysedText) -> list[LanguageRun]:
    """The text's words, cut where the language changes."""
    if not len(text):
        return []
    path = _cheapest_path(text.lexicon.column(_doubts, text.rows), text.rows, text.sentence_bounds)
    changes = [0, *(np.flatnonzero(np.diff(path)) + 1).tolist(), len(path)]
    words = text.sentence_bounds[changes].tolist()
    return [
        LanguageRun(str(_tables().languages[path[sentence]]), first, last)
        for sentence, first, last in zip(changes, words, words[1:], strict=False)
    ]


def language_of(text: str) -> str | None:
    """The ISO 639-1 code of the main language, if there are words enough to tell."""
    counts: dict[str, int] = {}
    for language, first, last in language_stretches(analyse(text[:_SAMPLE_CHARACTERS])):
        counts[language] = counts.get(language, 0) + last - first
    return max(counts, key=counts.__getitem__) if sum(counts.values()) >= _FEWEST_WORDS else None
