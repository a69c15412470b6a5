"""Dice similarity on content words, and the choice of candidates by it."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from functools import cache

import numpy as np
import regex
from numpy.typing import NDArray

from plagscope.generate.tagger import stop_words

THRESHOLD = 0.10
TARGETS = 10
MOST_USES = 10
_WORD = regex.compile(r"\w+(?:'\w+)*")
_stop_words = cache(stop_words)


def content_words(text: str, language: str = "en") -> frozenset[str]:
    words = (word.partition("'")[0] for word in _WORD.findall(text.lower().replace("n't", "")))
    return frozenset(words) - _stop_words(language)


def dice(one: Set[str], other: Set[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other)) if one or other else 0.0


class DiceIndex:
    """One text's similarity to each of many, at the cost of the words that they share."""

    def __init__(self, texts: Sequence[Set[str]]) -> None:
        holders: dict[str, list[int]] = defaultdict(list)
        for number, words in enumerate(texts):
            for word in words:
                holders[word].append(number)
        self._holders = {word: np.array(numbers) for word, numbers in holders.items()}
        self._sizes = np.array([len(words) for words in texts])

    def similarities(self, words: Set[str]) -> NDArray[np.float64]:
        shared = np.zeros(len(self._sizes))
        for word in words & self._holders.keys():
            shared[self._holders[word]] += 1
        return np.asarray(2 * shared / np.maximum(self._sizes + len(words), 1))


def ranked(similarities: NDArray[np.float64], threshold: float = THRESHOLD) -> NDArray[np.intp]:
    """The candidates that reach the threshold, the best first."""
    order = np.argsort(-similarities, kind="stable")
    return order[similarities[order] >= threshold]


def choose_targets(
    rankings: Sequence[NDArray[np.intp]], wanted: Sequence[int], uses: Counter[int]
) -> list[list[int]]:
    """The best of each ranking that are not used up.

    The rankings take turns, so that the last ones still get their best candidates.
    """
    targets: list[list[int]] = [[] for _ in rankings]
    queues = [map(int, ranking) for ranking in rankings]
    for turn in range(max(wanted, default=0)):
        for chosen, queue, count in zip(targets, queues, wanted, strict=True):
            available = (candidate for candidate in queue if uses[candidate] < MOST_USES)
            if turn < count and (best := next(available, None)) is not None:
                chosen.append(best)
                uses[best] += 1
    return targets
