"""Runs of words that two texts share exactly."""

import numpy as np
from numpy.typing import NDArray

from plagscope.align.grid import Boxes
from plagscope.runtime.kernels import kernel
from plagscope.text.hashing import hash_ngrams, number_distinct

SHORTEST_RUN = 5
_MOST_TRIES = 24


@kernel
def shared_runs(text: NDArray[np.uint64], source: NDArray[np.uint64]) -> Boxes:
    """The longest runs from left to right. Neighbours may overlap in the text.

    Each start tries a bounded number of places, so repetition costs linear time.
    """
    text_grams, source_grams = hash_ngrams(text, SHORTEST_RUN), hash_ngrams(source, SHORTEST_RUN)
    count = len(source_grams)
    grams = np.empty(count + len(text_grams), np.uint64)
    for place in range(len(grams)):
        grams[place] = source_grams[place] if place < count else text_grams[place - count]
    ids = number_distinct(grams)[0]
    first_place = np.full(len(grams), -1, np.int32)
    next_place = np.empty(count, np.int32)
    for place in range(count - 1, -1, -1):
        next_place[place] = first_place[ids[place]]
        first_place[ids[place]] = place

    runs = np.empty((len(text) // SHORTEST_RUN + 1, 4), np.int64)
    found = word = floor = 0
    while word < len(text_grams):
        place = first_place[ids[count + word]]
        longest = tries = 0
        while place >= 0 and tries < _MOST_TRIES:
            ahead = behind = 0
            room = min(len(text) - word, len(source) - place)
            while ahead < room and text[word + ahead] == source[place + ahead]:
                ahead += 1
            room = min(word - floor, int(place))
            while behind < room and text[word - behind - 1] == source[place - behind - 1]:
                behind += 1
            if ahead >= SHORTEST_RUN and ahead + behind > longest:
                longest = ahead + behind
                runs[found, 0], runs[found, 1] = word - behind, word + ahead
                runs[found, 2], runs[found, 3] = place - behind, place + ahead
            place = next_place[place]
            tries += 1
        if longest:
            floor, word = word, runs[found, 1]
            found += 1
        else:
            word += 1
    return runs[:found]


def copied_words(runs: Boxes, words: int) -> NDArray[np.bool_]:
    """Whether each of the text's words lies in one of the runs."""
    copied = np.zeros(words, np.bool_)
    for first, last in runs[:, :2].tolist():
        copied[first:last] = True
    return copied
