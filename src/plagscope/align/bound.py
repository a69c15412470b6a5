"""Moves each box's ends to where the sentences stop belonging, and describes the box."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.align import evidence
from plagscope.align.evidence import ECHO, EXACT, LEAD, MASS, MEASURES, OVERLAP, WORDS
from plagscope.align.grid import Boxes, Grid, View, id_count, tally
from plagscope.align.order import common_order, rare_word_order
from plagscope.align.propose import best_interval
from plagscope.learned.forest import Forest, probability
from plagscope.runtime.kernels import kernel

_AROUND = (EXACT, ECHO, OVERLAP, evidence.COSINE_BOX, evidence.OWN_WORDS)
_SIDE_FEATURES = MEASURES + len(_AROUND) + 20
BOX_FEATURES = 2 * _SIDE_FEATURES + 15


class Bounded(NamedTuple):
    moved: Boxes
    descriptions: NDArray[np.float32]
    """The select models' features, for the boxes as they were before the move."""


def bound(grid: Grid, boxes: Boxes, runs: Boxes, forest: Forest) -> Bounded:
    grown = evidence.windows(*grid, boxes)
    rows = evidence.sentence_evidence(*grid, boxes, grown)
    belonging = probability(forest.predict(rows))
    return Bounded(*_move_and_describe(*grid, boxes, grown, runs, rows, belonging))


@kernel
def _move_and_describe(
    text: View,
    source: View,
    boxes: Boxes,
    grown: Boxes,
    runs: Boxes,
    rows: NDArray[np.float32],
    belonging: NDArray[np.float32],
) -> tuple[Boxes, NDArray[np.float32]]:
    moved = np.empty_like(boxes)
    descriptions = np.zeros((len(boxes), BOX_FEATURES), np.float32)
    gains = np.empty(len(rows), np.float32)
    for row in range(len(rows)):
        gains[row] = (belonging[row] - 0.5) * rows[row, WORDS]
    count = 0
    for number in range(len(boxes)):
        box = boxes[number]
        for side in range(2):
            this, other = (text, source) if side == 0 else (source, text)
            low, high = grown[number, 2 * side], grown[number, 2 * side + 1]
            block = slice(count, count + high - low)
            count += high - low
            first, last = best_interval(gains[block])
            moved[number, 2 * side], moved[number, 2 * side + 1] = low + first, low + last
            first, last = box[2 * side], box[2 * side + 1]
            out = descriptions[number, side * _SIDE_FEATURES :]
            _sum_up(out[8:], rows[block], belonging[block], first - low, last - low)
            _shared_words(out, this, other, first, last, box[2 - 2 * side], box[3 - 2 * side])
        _whole_box(descriptions[number, 2 * _SIDE_FEATURES :], text, source, box, runs)
    return moved, descriptions


@kernel
def _sum_up(
    out: NDArray[np.float32],
    rows: NDArray[np.float32],
    belonging: NDArray[np.float32],
    first: int,
    last: int,
) -> None:
    words = kept = expected = around = 0.0
    least_belonging = least_echo = 1.0
    means, means_around = out[12:], out[12 + MEASURES :]
    for place in range(len(rows)):
        row = rows[place]
        expected += row[WORDS] * belonging[place]
        if first <= place < last:
            words += row[WORDS]
            kept += row[WORDS] * belonging[place]
            least_belonging = min(least_belonging, belonging[place])
            least_echo = min(least_echo, row[ECHO])
            out[0] += row[MASS]
            out[1] = max(out[1], row[OVERLAP])
            out[2] += row[WORDS] * (row[LEAD] > 0)
            for measure in range(MEASURES):
                means[measure] += row[WORDS] * row[measure]
        else:
            around += row[WORDS]
            out[3] = max(out[3], belonging[place])
            for column in range(len(_AROUND)):
                means_around[column] += row[WORDS] * row[_AROUND[column]]
    for measure in range(MEASURES):
        means[measure] /= words
    for column in range(len(_AROUND)):
        contrast = means[_AROUND[column]] - means_around[column] / (around + 1e-6)
        means_around[column] = contrast
    out[2] /= words
    out[4], out[5], out[6], out[7] = words, last - first, kept / words, kept / (expected + 1e-6)
    out[8], out[9], out[10] = least_belonging, least_echo, 2 * kept / (words + expected)
    out[11] = min(rows[first, ECHO], rows[last - 1, ECHO])


@kernel
def _shared_words(
    out: NDArray[np.float32], this: View, other: View, first: int, last: int, start: int, end: int
) -> None:
    """Distinct shared stems and word pairs, and how far they are peculiar to the box."""
    size = id_count(this, other)
    stems, pairs, weights = this.stems, this.pairs, this.weights
    head, tail = this.bounds[first], this.bounds[last]
    theirs = tally(other.stems, other.bounds[start], other.bounds[end], size)
    their_pairs = tally(other.pairs, other.bounds[start], other.bounds[end], size)
    own = tally(stems, head, tail, size)
    counts, masses = this.stem_counts, this.stem_masses
    mass, everywhere, shared_outside = 0.3, 3.3, 0.0
    for stem in range(len(masses)):
        everywhere += masses[stem]
        shared_outside += masses[stem] * (theirs[stem] > 0)
    for word in range(head, tail):
        stem, weight = stems[word], weights[word]
        mass += weight
        shared_outside -= weight * (theirs[stem] != 0)
        if theirs[stem] > 0:
            theirs[stem] = -1
            out[0] += weight
            out[1] += weight * (own[stem] == counts[stem])
            out[2] += weight > 0.6
        if their_pairs[pairs[word]] and word + 1 < tail:
            their_pairs[pairs[word]] = 0
            out[3] += min(weight, weights[word + 1])
    out[4], out[5], out[6] = out[0] / mass, out[1] / mass, out[3] / mass
    out[7] = shared_outside / (everywhere - mass)


@kernel
def _whole_box(
    out: NDArray[np.float32], text: View, source: View, box: NDArray[np.int64], runs: Boxes
) -> None:
    head, tail = text.bounds[box[0]], text.bounds[box[1]]
    begin, stop = source.bounds[box[2]], source.bounds[box[3]]
    out[0] = (tail - head) / (stop - begin)
    mass = 0.3
    for word in range(head, tail):
        mass += text.weights[word]
    by_weight, by_count = common_order(text, source, head, tail, begin, stop)
    for column, chained, whole in ((5, by_weight, mass), (8, by_count, tail - head + 0.3)):
        out[column], out[column + 1] = chained, chained / whole
        out[column + 2] = chained / np.sqrt(whole * np.sqrt((stop - begin) / (tail - head)))
    rare_word_order(out[11:], text, source, head, tail, begin, stop)
    for run in runs:
        if run[0] < tail and head < run[1] and run[2] < stop and begin < run[3]:
            mass = 0.0
            for word in range(max(head, run[0]), min(tail, run[1])):
                mass += text.weights[word]
            out[1] = max(out[1], min(tail, run[1]) - max(head, run[0]))
            out[2] = max(out[2], mass)
    # Whether the sentences' best partners come in order, and are spread over the source.
    previous = -1
    for sentence in range(box[0], box[1]):
        partner = box[2]
        for candidate in range(box[2], box[3]):
            if text.overlap[sentence, candidate] > text.overlap[sentence, partner]:
                partner = candidate
        if previous >= 0:
            out[3] += (0 <= partner - previous <= 2) / (box[1] - box[0])
            out[4] += (partner != previous) / (box[1] - box[0])
        previous = partner
