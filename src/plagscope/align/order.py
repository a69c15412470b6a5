"""How far two passages keep the same order of words.

Rewording keeps much of it, while honest writing on one topic shares only the words.
"""

import numpy as np

from plagscope.align.grid import View, tally
from plagscope.runtime.kernels import kernel

_MOST_REPEATS, _BAND = 12, 120
_RARE, _MOST_ANCHORS, _NEARBY = 0.3, 100, 12


@kernel
def common_order(
    text: View, source: View, head: int, tail: int, begin: int, stop: int
) -> tuple[float, float]:
    """The weight of the heaviest common subsequence, and the length of the longest."""
    stems, their_stems, weights = text.stems, source.stems, text.weights
    latest = np.full(len(text.stem_counts), -1, np.int32)
    earlier = np.empty(stop - begin, np.int32)
    for place in range(stop - begin):
        earlier[place] = latest[their_stems[begin + place]]
        latest[their_stems[begin + place]] = place
    tree = np.zeros((stop - begin + 1, 2), np.float32)  # A Fenwick tree of both maxima.
    heaviest = longest = np.float32(0)
    one = np.uint32(1)
    for word in range(head, tail):
        place, repeats = latest[stems[word]], 0
        # In a long box, only partners near the diagonal are tried.
        highest = (word - head) * (stop - begin) // (tail - head) + _BAND
        while place >= max(0, highest - 2 * _BAND) and repeats < _MOST_REPEATS:
            if place <= highest:
                weight = length = np.float32(0)
                node = np.uint32(place)
                while node:
                    weight, length = max(weight, tree[node, 0]), max(length, tree[node, 1])
                    node = np.uint32(node & (node - one))
                weight, length = weight + weights[word], length + np.float32(1)
                heaviest, longest = max(heaviest, weight), max(longest, length)
                node = np.uint32(place + 1)
                while node < len(tree):
                    tree[node, 0] = max(tree[node, 0], weight)
                    tree[node, 1] = max(tree[node, 1], length)
                    node = np.uint32((node | (node - one)) + one)
                repeats += 1
            place = earlier[place]
    return float(heaviest), float(longest)


@kernel
def rare_word_order(
    text: View, source: View, head: int, tail: int, begin: int, stop: int
) -> tuple[float, float, float, float]:
    """Kendall's tau of shared rare stems and its z score; how many keep a neighbour, and share."""
    stems, their_stems, size = text.stems, source.stems, len(text.stem_counts)
    ours, theirs = tally(stems, head, tail, size), tally(their_stems, begin, stop, size)
    first_place = np.empty(size, np.int32)
    for place in range(stop - 1, begin - 1, -1):
        first_place[their_stems[place]] = place
    anchors = np.empty((_MOST_ANCHORS, 2), np.int64)
    count = 0
    for word in range(head, tail):
        stem = stems[word]
        if count < _MOST_ANCHORS and text.weights[word] > _RARE and theirs[stem] > 0:
            if ours[stem] + theirs[stem] <= 5:
                anchors[count, 0], anchors[count, 1] = word, first_place[stem]
                count += 1
            theirs[stem] = 0
    agreement = neighbours = 0
    for later in range(count):
        has_neighbour = False
        for earlier in range(later):
            step = anchors[later, 1] - anchors[earlier, 1]
            agreement += 1 if step > 0 else -1
            # Words side by side are one name or term, and say nothing of a shared origin.
            if 2 < anchors[later, 0] - anchors[earlier, 0] <= _NEARBY and abs(step) <= _NEARBY:
                has_neighbour = True
        neighbours += has_neighbour
    tau = 2 * agreement / (count * (count - 1) + 2)
    z_score = agreement / np.sqrt(count * (count - 1) * (2 * count + 5) / 18 + 1)
    return tau, z_score, float(neighbours), neighbours / (count + 1)
