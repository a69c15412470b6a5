"""What speaks for each sentence in and near a box belonging to it: the bound model's features.

"Inward" and "outward" are seen from the middle of the box, so both ends share one model.
"""

import numpy as np
from numpy.typing import NDArray

from plagscope.align.grid import Boxes, View, highest, id_count, tally
from plagscope.align.side import add_scaled, dot, make_unit
from plagscope.learned.columns import Columns
from plagscope.runtime.kernels import kernel

_columns = Columns()
# How much of the sentence the other side of the box holds. NEAR includes its surroundings;
# FRESH leaves out words that the box's other sentences account for.
EXACT = _columns.add("exact")
ECHO = _columns.add("echo")
PAIRS = _columns.add("pairs")
FOURS = _columns.add("fours")
PLAIN = _columns.add("plain")
FRESH = _columns.add("fresh")
EXACT_NEAR = _columns.add("exact_near")
ECHO_NEAR = _columns.add("echo_near")
PAIRS_NEAR = _columns.add("pairs_near")
FRESH_NEAR = _columns.add("fresh_near")
EXACT_ANYWHERE = _columns.add("exact_anywhere")
ECHO_INNER_HALF = _columns.add("echo_inner_half")
ECHO_OUTER_HALF = _columns.add("echo_outer_half")
# The most similar single sentence: in the box, just around it, elsewhere, on the diagonal.
OVERLAP = _columns.add("overlap")
OVERLAP_AROUND = _columns.add("overlap_around")
OVERLAP_ELSEWHERE = _columns.add("overlap_elsewhere")
OVERLAP_DIAGONAL = _columns.add("overlap_diagonal")
LEAD = _columns.add("lead")
PARTNER_DEPTH = _columns.add("partner_depth")
COSINE = _columns.add("cosine")
COSINE_AROUND = _columns.add("cosine_around")
COSINE_DIAGONAL = _columns.add("cosine_diagonal")
COSINE_BOX = _columns.add("cosine_box")
ECHO_PARTNER = _columns.add("echo_partner")
# How the sentence hangs together with its own side.
OWN_WORDS = _columns.add("own_words")
OWN_COSINE = _columns.add("own_cosine")
INWARD_COSINE = _columns.add("inward_cosine")
OUTWARD_COSINE = _columns.add("outward_cosine")
WORDS = _columns.add("words")
MASS = _columns.add("mass")
INWARD_BREAK = _columns.add("inward_break")
OUTWARD_BREAK = _columns.add("outward_break")
MEASURES = len(_columns)
"""The columns so far measure the sentence itself; the rest set it in its box."""

_IS_SOURCE = _columns.add("is_source")
_IS_OPENING = _columns.add("is_opening")
# How the box would change if it ended with this sentence.
_SENTENCES_GAINED = _columns.add("sentences_gained")
_WORDS_GAINED = _columns.add("words_gained")
# The words left before the document ends, on this side and on the other.
_ROOM = _columns.add("room")
_THEIR_ROOM = _columns.add("their_room")
_BOX_WORDS = _columns.add("box_words")
_THEIR_BOX_WORDS = _columns.add("their_box_words")
# The ratio of the two sides' lengths: now, and if the box ended after, or before, this sentence.
_BALANCE = _columns.add("balance")
_BALANCE_WITH = _columns.add("balance_with_sentence")
_BALANCE_WITHOUT = _columns.add("balance_without_sentence")
_SHIFT_FROM_DIAGONAL = _columns.add("partner_shift_from_diagonal")

# Each key measure has a block of these columns.
_IN_CONTEXT = (EXACT, ECHO, PAIRS, FRESH_NEAR, OVERLAP, LEAD, COSINE_BOX, OWN_WORDS)
_block = Columns()
_NEXT_INWARD = _block.add("next_inward")
_NEXT_OUTWARD = _block.add("next_outward")
_STRETCH_OUTWARD = _block.add("stretch_outward")
_STRETCH_INWARD = _block.add("stretch_inward")
_BOX_MEAN = _block.add("box_mean")
_ABOVE_BOX_MEAN = _block.add("above_box_mean")
_CONTEXT_WIDTH = len(_block)
_FIRST_CONTEXT = _columns.add_block(
    f"{_columns.names[measure]}_{name}" for measure in _IN_CONTEXT for name in _block.names
)

COLUMNS: tuple[str, ...] = _columns.names
FEATURES = len(COLUMNS)

_NEAR = 2
_REACH = 4
_LONGEST_REACH = 40


@kernel
def windows(text: View, source: View, boxes: Boxes) -> Boxes:
    """The sentences that each box may grow over. A summary's source may grow far."""
    grown = np.empty_like(boxes)
    for number in range(len(boxes)):
        first, last, source_first, source_last = boxes[number]
        words = text.bounds[last] - text.bounds[first]
        source_words = source.bounds[source_last] - source.bounds[source_first]
        reach = source_reach = min(_REACH + (last - first) // 5, _LONGEST_REACH)
        if source_words > 1.8 * words and last - first > 1:
            source_reach = min(_REACH + source_last - source_first, _LONGEST_REACH)
        grown[number, 0] = max(0, first - reach)
        grown[number, 1] = min(len(text.bounds) - 1, last + reach)
        grown[number, 2] = max(0, source_first - source_reach)
        grown[number, 3] = min(len(source.bounds) - 1, source_last + source_reach)
    return grown


@kernel
def sentence_evidence(text: View, source: View, boxes: Boxes, grown: Boxes) -> NDArray[np.float32]:
    """One row for each sentence of each window: the text's, then the source's, box by box."""
    count = 0
    for window in grown:
        count += window[1] - window[0] + window[3] - window[2]
    rows = np.zeros((count, FEATURES), np.float32)
    count = 0
    for number in range(len(boxes)):
        for side in range(2):
            this, other = (text, source) if side == 0 else (source, text)
            first, last = boxes[number, 2 * side], boxes[number, 2 * side + 1]
            start, end = boxes[number, 2 - 2 * side], boxes[number, 3 - 2 * side]
            low, high = grown[number, 2 * side], grown[number, 2 * side + 1]
            block = rows[count : count + high - low]
            _coverage(block, this, other, low, first, last, start, end)
            _likeness(block, this, other, low, first, last, start, end)
            _place(block, this.bounds, other.bounds, low, first, last, start, end, side)
            _context(block, first - low, last - low)
            count += high - low
    return rows


@kernel
def _coverage(
    rows: NDArray[np.float32],
    this: View,
    other: View,
    low: int,
    first: int,
    last: int,
    start: int,
    end: int,
) -> None:
    bounds, stems, pairs, fours = this.bounds, this.stems, this.pairs, this.fours
    echoes, terms, weights = this.echo, this.terms, this.weights
    size = id_count(this, other)
    begin, stop = other.bounds[start], other.bounds[end]
    near_begin = other.bounds[max(0, start - _NEAR)]
    near_stop = other.bounds[min(len(other.bounds) - 1, end + _NEAR)]
    own = tally(stems, bounds[first], bounds[last], size)
    theirs = tally(other.stems, begin, stop, size)
    theirs_near = tally(other.stems, near_begin, near_stop, size)
    anywhere = other.stem_counts
    their_pairs = tally(other.pairs, begin, stop, size)
    pairs_near = tally(other.pairs, near_begin, near_stop, size)
    their_fours = tally(other.fours, begin, stop, size)
    for place in range(len(rows)):
        sentence, row = low + place, rows[place]
        head, tail = bounds[sentence], bounds[sentence + 1]
        inside = first <= sentence < last
        opening = 2 * sentence < first + last - 1
        for word in range(head, tail):
            own[stems[word]] -= inside
        mass, inner_mass = 0.3, 0.15
        for word in range(head, tail):
            stem, weight, term = stems[word], weights[word], terms[word]
            credit = credit_near = 1.0
            if not theirs[stem]:
                credit = highest(echoes, term, start, end)
                credit_near = highest(echoes, term, start - _NEAR, end + _NEAR)
            mass += weight
            row[EXACT] += weight * (theirs[stem] > 0)
            row[ECHO] += weight * credit
            row[FRESH] += weight * (theirs[stem] > own[stem])
            row[EXACT_NEAR] += weight * (theirs_near[stem] > 0)
            row[ECHO_NEAR] += weight * credit_near
            row[FRESH_NEAR] += weight * (theirs_near[stem] > own[stem])
            row[EXACT_ANYWHERE] += weight * (anywhere[stem] > 0)
            row[OWN_WORDS] += weight * (own[stem] > 0)
            row[PLAIN] += theirs[stem] > 0
            row[PAIRS] += their_pairs[pairs[word]] > 0
            row[PAIRS_NEAR] += pairs_near[pairs[word]] > 0
            row[FOURS] += their_fours[fours[word]] > 0
            if (2 * word >= head + tail) == opening:
                inner_mass += weight
                row[ECHO_INNER_HALF] += weight * credit
        for word in range(head, tail):
            own[stems[word]] += inside
        row[ECHO_OUTER_HALF] = (row[ECHO] - row[ECHO_INNER_HALF]) / (mass - inner_mass)
        row[ECHO_INNER_HALF] /= inner_mass
        for column in (EXACT, ECHO, FRESH, EXACT_NEAR, ECHO_NEAR, FRESH_NEAR, EXACT_ANYWHERE):
            row[column] /= mass
        row[OWN_WORDS] /= mass
        for column in (PLAIN, PAIRS, PAIRS_NEAR, FOURS):
            row[column] /= tail - head
        before, after = this.breaks[head], this.breaks[tail % len(stems)]
        row[WORDS], row[MASS] = tail - head, mass
        row[OUTWARD_BREAK], row[INWARD_BREAK] = (before, after) if opening else (after, before)


@kernel
def _likeness(
    rows: NDArray[np.float32],
    this: View,
    other: View,
    low: int,
    first: int,
    last: int,
    start: int,
    end: int,
) -> None:
    vectors, bounds, width = this.vectors, this.bounds, len(other.vectors)
    overlap, cosine, rivals = this.overlap, this.cosine, other.overlap
    weights, echo, terms = this.weights, this.echo, this.terms
    own, theirs = _pooled(this, first, last), _pooled(other, start, end)
    make_unit(theirs)
    own_square = dot(own, own)
    for place in range(len(rows)):
        sentence, row = low + place, rows[place]
        vector = vectors[sentence]
        opening = 2 * sentence < first + last - 1
        before, after = max(0, start - _REACH), min(width, end + _REACH)
        row[OVERLAP], row[COSINE] = (
            highest(overlap, sentence, start, end),
            highest(cosine, sentence, start, end),
        )
        row[OVERLAP_AROUND] = max(
            highest(overlap, sentence, before, start), highest(overlap, sentence, end, after)
        )
        row[COSINE_AROUND] = max(
            highest(cosine, sentence, before, start), highest(cosine, sentence, end, after)
        )
        row[OVERLAP_ELSEWHERE] = max(
            highest(overlap, sentence, 0, before), highest(overlap, sentence, after, width)
        )
        diagonal = start + sentence - first if opening else end + sentence - last
        exists = 0 <= diagonal < width
        row[OVERLAP_DIAGONAL] = overlap[sentence, diagonal] if exists else -1
        row[COSINE_DIAGONAL] = cosine[sentence, diagonal] if exists else -1
        partner = before
        for candidate in range(before, after):
            if overlap[sentence, candidate] > overlap[sentence, partner]:
                partner = candidate
        rival = max(
            highest(rivals, partner, low, sentence),
            highest(rivals, partner, sentence + 1, low + len(rows)),
        )
        row[LEAD] = overlap[sentence, partner] - rival
        row[PARTNER_DEPTH] = partner - start if opening else end - 1 - partner
        for word in range(bounds[sentence], bounds[sentence + 1]):
            row[ECHO_PARTNER] += weights[word] * echo[terms[word], partner]
        row[ECHO_PARTNER] /= row[MASS]
        row[COSINE_BOX] = dot(vector, theirs)
        along = dot(vector, own)
        share = np.sqrt(row[WORDS]) if first <= sentence < last else 0.0
        row[OWN_COSINE] = (along - share) / np.sqrt(
            abs(own_square - 2 * share * along + share**2) + 0.1
        )
        previous = dot(vector, vectors[sentence - 1]) if sentence else -1.0
        following = dot(vector, vectors[sentence + 1]) if sentence + 1 < len(vectors) else -1.0
        row[OUTWARD_COSINE] = previous if opening else following
        row[INWARD_COSINE] = following if opening else previous


@kernel
def _pooled(view: View, first: int, last: int) -> NDArray[np.float32]:
    total = np.zeros(view.vectors.shape[1], np.float32)
    for sentence in range(first, last):
        words = view.bounds[sentence + 1] - view.bounds[sentence]
        add_scaled(total, view.vectors[sentence], np.sqrt(words))
    return total


@kernel
def _place(
    rows: NDArray[np.float32],
    bounds: NDArray[np.int32],
    their_bounds: NDArray[np.int32],
    low: int,
    first: int,
    last: int,
    start: int,
    end: int,
    side: int,
) -> None:
    words, their_words = bounds[last] - bounds[first], their_bounds[end] - their_bounds[start]
    for place in range(len(rows)):
        sentence, row = low + place, rows[place]
        head, tail = bounds[sentence], bounds[sentence + 1]
        opening = 2 * sentence < first + last - 1
        if opening:
            steps, length = first - sentence, bounds[last] - head
            room, their_room = head, their_bounds[start]
        else:
            steps, length = sentence + 1 - last, tail - bounds[first]
            room, their_room = bounds[-1] - tail, their_bounds[-1] - their_bounds[end]
        row[_IS_SOURCE], row[_IS_OPENING] = side, opening
        row[_SENTENCES_GAINED], row[_WORDS_GAINED] = steps, length - words
        row[_ROOM], row[_THEIR_ROOM] = min(room, 300), min(their_room, 60)
        row[_BOX_WORDS], row[_THEIR_BOX_WORDS] = words, their_words
        row[_BALANCE] = words / their_words
        row[_BALANCE_WITH] = length / their_words
        row[_BALANCE_WITHOUT] = (length - tail + head) / their_words
        row[_SHIFT_FROM_DIAGONAL] = steps + row[PARTNER_DEPTH]


@kernel
def _context(rows: NDArray[np.float32], first: int, last: int) -> None:
    """Each key measure for the neighbours, the way to the box's edge, the box and the rest."""
    count = len(rows)
    words, totals = np.zeros(count + 1), np.zeros(count + 1)
    for place in range(count):
        words[place + 1] = words[place] + rows[place, WORDS]
    column = _FIRST_CONTEXT
    for measure in _IN_CONTEXT:
        for place in range(count):
            totals[place + 1] = totals[place] + rows[place, WORDS] * rows[place, measure]
        inside = _mean(totals, words, first, last)
        for place in range(count):
            row = rows[place]
            before, after = (
                _mean(totals, words, place - 1, place),
                _mean(totals, words, place + 1, place + 2),
            )
            if 2 * place < first + last - 1:
                row[column + _NEXT_INWARD], row[column + _NEXT_OUTWARD] = after, before
                row[column + _STRETCH_OUTWARD] = _mean(totals, words, place - 5, place)
                stop = max(first, place + 4)
                row[column + _STRETCH_INWARD] = _mean(totals, words, place + 1, stop)
            else:
                row[column + _NEXT_INWARD], row[column + _NEXT_OUTWARD] = before, after
                row[column + _STRETCH_OUTWARD] = _mean(totals, words, place + 1, place + 6)
                start = min(last, place - 3)
                row[column + _STRETCH_INWARD] = _mean(totals, words, start, place)
            row[column + _BOX_MEAN], row[column + _ABOVE_BOX_MEAN] = inside, row[measure] - inside
        column += _CONTEXT_WIDTH


@kernel
def _mean(totals: NDArray[np.float64], words: NDArray[np.float64], first: int, last: int) -> float:
    first, last = max(first, 0), min(last, len(totals) - 1)
    if last <= first:
        return -1.0
    return float((totals[last] - totals[first]) / (words[last] - words[first]))
