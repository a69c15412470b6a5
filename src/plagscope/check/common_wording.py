"""Short wording that most of a large class shares, such as a declaration or the question.

The search names only a few holders of a passage, so the whole class is counted here.
"""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from statistics import median

import numpy as np
from numpy.typing import NDArray

from plagscope.check.words import Run, runs_of_ngrams
from plagscope.model import Document, Span
from plagscope.runtime.executors import map_ordered
from plagscope.text.analysis import analyse
from plagscope.text.hashing import hash_ngrams

LARGE_CLASS = 10
LONGEST_PASSAGE = 120
MOST_WORDS = 300
_SHORTEST_PASSAGE = 8
_PHRASE = 5
# Room for a name or a number filled into a form.
_GAP = 3


@dataclass(frozen=True, eq=False)
class _Phrases:
    hashes: NDArray[np.uint64]
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]


def common_wording(documents: Sequence[Document], executor: Executor) -> list[tuple[Span, ...]]:
    """For each document, the passages that more than half of the authors also have."""
    files_of: dict[str | int, list[int]] = defaultdict(list)
    for number, document in enumerate(documents):
        files_of[document.author or number].append(number)
    nothing: list[tuple[Span, ...]] = [()] * len(documents)
    if len(files_of) < LARGE_CLASS:
        return nothing

    texts = list(map_ordered(executor, _phrases, [document.text for document in documents]))
    used = [_distinct([texts[number].hashes for number in files]) for files in files_of.values()]
    common = _held_by_most(used)
    if not len(common):
        return nothing
    runs = [_passages(text, common) for text in texts]
    shares = [
        _words(own) / len(text.starts) if own else 0.0
        for own, text in zip(runs, texts, strict=True)
    ]
    # Where the shared wording is most of the work, it is the work, however short.
    typical = median([share for share in shares if share] or [0.0])
    return [
        _short_spans(text, own) if min(share, typical) <= 0.5 else ()
        for text, own, share in zip(texts, runs, shares, strict=True)
    ]


def _phrases(text: str) -> _Phrases:
    analysed = analyse(text)
    return _Phrases(hash_ngrams(analysed.words, _PHRASE), analysed.starts, analysed.ends)


def _distinct(arrays: Sequence[NDArray[np.uint64]]) -> NDArray[np.uint64]:
    return np.unique_counts(np.concatenate(arrays)).values


def _held_by_most(used: Sequence[NDArray[np.uint64]]) -> NDArray[np.uint64]:
    """In sorted order a value held by more than half still stands that many places on."""
    everything = np.sort(np.concatenate(used))
    half = len(used) // 2
    held: NDArray[np.uint64] = np.unique(everything[half:][everything[half:] == everything[:-half]])
    return held


def _passages(text: _Phrases, common: NDArray[np.uint64]) -> list[Run]:
    nearest = np.minimum(common.searchsorted(text.hashes), len(common) - 1)
    runs = runs_of_ngrams(common[nearest] == text.hashes, _PHRASE, _GAP)
    return [(first, last) for first, last in runs if last - first >= _SHORTEST_PASSAGE]


def _short_spans(text: _Phrases, runs: Sequence[Run]) -> tuple[Span, ...]:
    short = [(first, last) for first, last in runs if last - first <= LONGEST_PASSAGE]
    if _words(short) > MOST_WORDS:
        return ()
    return tuple(Span(int(text.starts[first]), int(text.ends[last - 1])) for first, last in short)


def _words(runs: Sequence[Run]) -> int:
    return sum(last - first for first, last in runs)
