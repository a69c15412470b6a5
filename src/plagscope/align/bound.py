"""Moves each box's ends to where the sentences stop belonging, and describes the box."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.align import evidence
from plagscope.align.evidence import ECHO, EXACT, LEAD, MASS, MEASURES, OVERLAP, WORDS
from plagscope.align.grid import Boxes, Grid, View, id_count, tally
from plagscope.align.order import common_order, rare_word_order
from plagscope.align.propose import best_interval
from plagscope.learned.columns import Columns
from plagscope.learned.forest import Forest, probability
from plagscope.runtime.kernels import kernel

_AROUND = (EXACT, ECHO, OVERLAP, evidence.COSINE_BOX, evidence.OWN_WORDS)

# The text and the source each have a block of these columns.
_side = Columns()
# Distinct stems and word pairs that the other side shares. PECULIAR ones occur only in the box.
_SHARED_MASS = _side.add("shared_mass")
_PECULIAR_MASS = _side.add("peculiar_mass")
_SHARED_RARE_STEMS = _side.add("shared_rare_stems")
_SHARED_PAIR_MASS = _side.add("shared_pair_mass")
_SHARED_FRACTION = _side.add("shared_fraction")
_PECULIAR_FRACTION = _side.add("peculiar_fraction")
_SHARED_PAIR_FRACTION = _side.add("shared_pair_fraction")
_SHARED_FRACTION_OUTSIDE = _side.add("shared_fraction_outside")
# The sentences' evidence, summed up. Precision, recall and F1 take `belonging` as the truth.
_TOTAL_MASS = _side.add("total_mass")
_BEST_OVERLAP = _side.add("best_overlap")
_LEADING_FRACTION = _side.add("leading_fraction")
_BEST_BELONGING_AROUND = _side.add("best_belonging_around")
_TOTAL_WORDS = _side.add("total_words")
_SENTENCES = _side.add("sentences")
_PRECISION = _side.add("belonging_precision")
_RECALL = _side.add("belonging_recall")
_LEAST_BELONGING = _side.add("least_belonging")
_LEAST_ECHO = _side.add("least_echo")
_F1 = _side.add("belonging_f1")
_WEAKER_END_ECHO = _side.add("weaker_end_echo")
_FIRST_MEAN = _side.add_block(f"mean_{name}" for name in evidence.COLUMNS[:MEASURES])
_FIRST_CONTRAST = _side.add_block(
    f"{evidence.COLUMNS[measure]}_above_surroundings" for measure in _AROUND
)
_SIDE_WIDTH = len(_side)

_columns = Columns()
_FIRST_SIDE = _columns.add_block(
    f"{side}_{name}" for side in ("text", "source") for name in _side.names
)
_LENGTH_RATIO = _columns.add("length_ratio")
_LONGEST_RUN_WORDS = _columns.add("longest_run_words")
_HEAVIEST_RUN_MASS = _columns.add("heaviest_run_mass")
_PARTNERS_IN_ORDER = _columns.add("partners_in_order")
_PARTNERS_SPREAD = _columns.add("partners_spread")
# The heaviest and the longest common subsequence. SCALED allows for both sides' lengths.
_CHAIN_MASS = _columns.add("chain_mass")
_CHAIN_MASS_FRACTION = _columns.add("chain_mass_fraction")
_CHAIN_MASS_SCALED = _columns.add("chain_mass_scaled")
_CHAIN_WORDS = _columns.add("chain_words")
_CHAIN_WORDS_FRACTION = _columns.add("chain_words_fraction")
_CHAIN_WORDS_SCALED = _columns.add("chain_words_scaled")
# The order of the shared rare stems.
_RARE_ORDER_TAU = _columns.add("rare_order_tau")
_RARE_ORDER_Z_SCORE = _columns.add("rare_order_z_score")
_RARE_NEIGHBOURS = _columns.add("rare_neighbours")
_RARE_NEIGHBOURS_FRACTION = _columns.add("rare_neighbours_fraction")

COLUMNS: tuple[str, ...] = _columns.names
BOX_FEATURES = len(COLUMNS)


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
            out = descriptions[number, _FIRST_SIDE + side * _SIDE_WIDTH :]
            _sum_up(out, rows[block], belonging[block], first - low, last - low)
            _shared_words(out, this, other, first, last, box[2 - 2 * side], box[3 - 2 * side])
        _whole_box(descriptions[number], text, source, box, runs)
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
    means, means_around = out[_FIRST_MEAN:], out[_FIRST_CONTRAST:]
    for place in range(len(rows)):
        row = rows[place]
        expected += row[WORDS] * belonging[place]
        if first <= place < last:
            words += row[WORDS]
            kept += row[WORDS] * belonging[place]
            least_belonging = min(least_belonging, belonging[place])
            least_echo = min(least_echo, row[ECHO])
            out[_TOTAL_MASS] += row[MASS]
            out[_BEST_OVERLAP] = max(out[_BEST_OVERLAP], row[OVERLAP])
            out[_LEADING_FRACTION] += row[WORDS] * (row[LEAD] > 0)
            for measure in range(MEASURES):
                means[measure] += row[WORDS] * row[measure]
        else:
            around += row[WORDS]
            out[_BEST_BELONGING_AROUND] = max(out[_BEST_BELONGING_AROUND], belonging[place])
            for column in range(len(_AROUND)):
                means_around[column] += row[WORDS] * row[_AROUND[column]]
    for measure in range(MEASURES):
        means[measure] /= words
    for column in range(len(_AROUND)):
        contrast = means[_AROUND[column]] - means_around[column] / (around + 1e-6)
        means_around[column] = contrast
    out[_LEADING_FRACTION] /= words
    out[_TOTAL_WORDS], out[_SENTENCES] = words, last - first
    out[_PRECISION], out[_RECALL] = kept / words, kept / (expected + 1e-6)
    out[_LEAST_BELONGING], out[_LEAST_ECHO] = least_belonging, least_echo
    out[_F1] = 2 * kept / (words + expected)
    out[_WEAKER_END_ECHO] = min(rows[first, ECHO], rows[last - 1, ECHO])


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
            out[_SHARED_MASS] += weight
            out[_PECULIAR_MASS] += weight * (own[stem] == counts[stem])
            out[_SHARED_RARE_STEMS] += weight > 0.6
        if their_pairs[pairs[word]] and word + 1 < tail:
            their_pairs[pairs[word]] = 0
            out[_SHARED_PAIR_MASS] += min(weight, weights[word + 1])
    out[_SHARED_FRACTION] = out[_SHARED_MASS] / mass
    out[_PECULIAR_FRACTION] = out[_PECULIAR_MASS] / mass
    out[_SHARED_PAIR_FRACTION] = out[_SHARED_PAIR_MASS] / mass
    out[_SHARED_FRACTION_OUTSIDE] = shared_outside / (everywhere - mass)


@kernel
def _whole_box(
    out: NDArray[np.float32], text: View, source: View, box: NDArray[np.int64], runs: Boxes
) -> None:
    head, tail = text.bounds[box[0]], text.bounds[box[1]]
    begin, stop = source.bounds[box[2]], source.bounds[box[3]]
    out[_LENGTH_RATIO] = (tail - head) / (stop - begin)
    mass = 0.3
    for word in range(head, tail):
        mass += text.weights[word]
    by_weight, by_count = common_order(text, source, head, tail, begin, stop)
    for total, fraction, scaled, chained, whole in (
        (_CHAIN_MASS, _CHAIN_MASS_FRACTION, _CHAIN_MASS_SCALED, by_weight, mass),
        (_CHAIN_WORDS, _CHAIN_WORDS_FRACTION, _CHAIN_WORDS_SCALED, by_count, tail - head + 0.3),
    ):
        out[total], out[fraction] = chained, chained / whole
        out[scaled] = chained / np.sqrt(whole * np.sqrt((stop - begin) / (tail - head)))
    tau, z_score, neighbours, share = rare_word_order(text, source, head, tail, begin, stop)
    out[_RARE_ORDER_TAU], out[_RARE_ORDER_Z_SCORE] = tau, z_score
    out[_RARE_NEIGHBOURS], out[_RARE_NEIGHBOURS_FRACTION] = neighbours, share
    for run in runs:
        if run[0] < tail and head < run[1] and run[2] < stop and begin < run[3]:
            mass = 0.0
            for word in range(max(head, run[0]), min(tail, run[1])):
                mass += text.weights[word]
            out[_LONGEST_RUN_WORDS] = max(
                out[_LONGEST_RUN_WORDS], min(tail, run[1]) - max(head, run[0])
            )
            out[_HEAVIEST_RUN_MASS] = max(out[_HEAVIEST_RUN_MASS], mass)
    # Whether the sentences' best partners come in order, and are spread over the source.
    previous = -1
    for sentence in range(box[0], box[1]):
        partner = box[2]
        for candidate in range(box[2], box[3]):
            if text.overlap[sentence, candidate] > text.overlap[sentence, partner]:
                partner = candidate
        if previous >= 0:
            out[_PARTNERS_IN_ORDER] += (0 <= partner - previous <= 2) / (box[1] - box[0])
            out[_PARTNERS_SPREAD] += (partner != previous) / (box[1] - box[0])
        previous = partner
