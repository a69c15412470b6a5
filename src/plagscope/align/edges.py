"""Moves a match's ends from sentence bounds to the words where the reuse starts and stops."""

import numpy as np
from numpy.typing import NDArray

from plagscope.align.grid import Grid, View, highest, id_count, tally
from plagscope.learned.columns import Columns
from plagscope.learned.forest import Forest, probability
from plagscope.runtime.kernels import kernel
from plagscope.text.tokens import SPACE, STOP

_REACH = 36
_WIDTHS = (1, 2, 4, 8, 20)

_track = Columns()
_SHARED = _track.add("shared")
_ECHOED = _track.add("echoed")
_PAIRED = _track.add("paired")
_FRESH = _track.add("fresh")
_TRACKS = len(_track)

_columns = Columns()
_IS_SOURCE = _columns.add("is_source")
_IS_END = _columns.add("is_end")
_WORDS_MOVED_INWARD = _columns.add("words_moved_inward")
BREAK = _columns.add("break_at_cut")
_WORDS_TO_STOP_INWARD = _columns.add("words_to_stop_inward")
_WORDS_TO_STOP_OUTWARD = _columns.add("words_to_stop_outward")
# The ratio of the two sides' lengths: with this cut, and now.
_BALANCE_IF_CUT = _columns.add("balance_if_cut")
_BALANCE = _columns.add("balance")
_THEIR_BREAK = _columns.add("break_at_their_edge")
_PAIRED_FRACTION = _columns.add("paired_fraction_near_edge")
# The MIRROR is where this cut would fall on the other side.
_WORDS_TO_ANCHOR = _columns.add("words_to_anchor")
_MIRROR_MOVED_INWARD = _columns.add("mirror_moved_inward")
_MIRROR_BREAK = _columns.add("mirror_break")
_MIRROR_TO_STOP_INWARD = _columns.add("mirror_to_stop_inward")
_MIRROR_TO_STOP_OUTWARD = _columns.add("mirror_to_stop_outward")
_BOX_WORDS = _columns.add("box_words")
_ROOM = _columns.add("words_to_document_edge")
# Each track has a block of these columns at each width: its mean on either side of the cut.
_block = Columns()
_INWARD = _block.add("inward")
_OUTWARD = _block.add("outward")
_BLOCK_WIDTH = len(_block)
_FIRST_BLOCK = _columns.add_block(
    f"{track}_{width}_words_{direction}"
    for width in _WIDTHS
    for track in _track.names
    for direction in _block.names
)

COLUMNS: tuple[str, ...] = _columns.names
FEATURES = len(COLUMNS)


def refine(grid: Grid, box: NDArray[np.int64], forest: Forest) -> NDArray[np.int64]:
    """A box of words, with the text's ends set first, so that the source's learn from them."""
    box = box.copy()
    for side in (0, 1):
        for end in (0, 1):
            cuts, rows = cut_evidence(grid[side], grid[1 - side], box, side, end)
            chances = np.cumsum(probability(forest.predict(rows)))
            # The median is the cut that misplaces the fewest words on average.
            box[2 * side + end] = cuts[chances.searchsorted(chances[-1] / 2)]
    return box


@kernel
def cut_evidence(
    this: View, other: View, box: NDArray[np.int64], side: int, end: int
) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    """The places near one end where the passage could be cut, and a row of features for each."""
    first, last, begin, stop = (
        box[2 * side],
        box[2 * side + 1],
        box[2 - 2 * side],
        box[3 - 2 * side],
    )
    count = len(this.stems)
    edge, far, their_edge, inward = (last, first, stop, -1) if end else (first, last, begin, 1)
    low, high = max(0, edge - 2 * _REACH), min(count, edge + 2 * _REACH)
    tracks = _tracks(this, other, low, high, first, last, begin, stop)
    partners = _partners(this, other, low, high, edge, their_edge)
    cuts = np.empty(2 * _REACH + 1, np.int64)
    rows = np.zeros((len(cuts), FEATURES), np.float32)
    found = 0
    for cut in range(max(0, edge - _REACH), min(count, edge + _REACH) + 1):
        if 2 * (far - cut) * inward < last - first:
            continue
        place = cut - low
        if cut != edge and this.breaks[cut % count] <= SPACE:
            # Between plain words, only a change in what is shared suggests a cut.
            paired = tracks[_PAIRED]
            in_a_phrase = 0 < cut < count and paired[place + 1] - paired[place - 1] == 2
            inner = place - 1 if end else place
            if in_a_phrase or tracks[_SHARED, inner + 1] == tracks[_SHARED, inner]:
                continue
        row = rows[found]
        cuts[found] = cut
        found += 1
        row[_IS_SOURCE], row[_IS_END] = side, end
        row[_WORDS_MOVED_INWARD], row[BREAK] = (cut - edge) * inward, this.breaks[cut % count]
        row[_WORDS_TO_STOP_INWARD] = _words_to_stop(this.breaks, cut, inward)
        row[_WORDS_TO_STOP_OUTWARD] = _words_to_stop(this.breaks, cut, -inward)
        row[_BALANCE_IF_CUT] = (far - cut) * inward / (stop - begin)
        row[_BALANCE] = (last - first) / (stop - begin)
        row[_THEIR_BREAK] = other.breaks[their_edge % len(other.stems)]
        row[_PAIRED_FRACTION] = tracks[_PAIRED, -1] / (high - low)
        # The nearest word with a partner tells where this cut would fall on the other side.
        anchor = place - end
        while 0 <= anchor < len(partners) and partners[anchor] < 0:
            anchor += inward
        if 0 <= anchor < len(partners):
            mirrored = min(max(partners[anchor] + place - anchor, 0), len(other.stems))
            row[_WORDS_TO_ANCHOR] = abs(anchor + end - place)
            row[_MIRROR_MOVED_INWARD] = (mirrored - their_edge) * inward
            row[_MIRROR_BREAK] = other.breaks[mirrored % len(other.stems)]
            row[_MIRROR_TO_STOP_INWARD] = _words_to_stop(other.breaks, mirrored, inward)
            row[_MIRROR_TO_STOP_OUTWARD] = _words_to_stop(other.breaks, mirrored, -inward)
        else:
            row[_WORDS_TO_ANCHOR] = 2 * _REACH
        row[_BOX_WORDS] = last - first
        row[_ROOM] = min(count - cut if end else cut, _REACH)
        column = _FIRST_BLOCK
        for width in _WIDTHS:
            before, after = max(0, place - width), min(high - low, place + width)
            for track in range(_TRACKS):
                behind = (tracks[track, place] - tracks[track, before]) / width
                ahead = (tracks[track, after] - tracks[track, place]) / width
                row[column + _INWARD] = behind if end else ahead
                row[column + _OUTWARD] = ahead if end else behind
                column += _BLOCK_WIDTH
    return cuts[:found], rows[:found]


@kernel
def _tracks(
    this: View, other: View, low: int, high: int, first: int, last: int, begin: int, stop: int
) -> NDArray[np.float32]:
    """Running totals of words that are shared, echoed, in a shared pair, and accounted for."""
    size = id_count(this, other)
    own = tally(this.stems, first, last, size)
    theirs = tally(other.stems, begin, stop, size)
    theirs_near = tally(other.stems, begin - 12, stop + 12, size)
    their_pairs = tally(other.pairs, begin - 12, stop + 12, size)
    start = end = 0
    for bound in other.bounds:
        start += bound <= begin
        end += bound < stop
    tracks = np.zeros((_TRACKS, high - low + 1), np.float32)
    for word in range(low, high):
        stem, place = this.stems[word], word - low
        paired = their_pairs[this.pairs[word]] > 0 or (
            word > 0 and their_pairs[this.pairs[word - 1]] > 0
        )
        echo = highest(this.echo, this.terms[word], start - 1, end)
        fresh = theirs[stem] > own[stem] - (first <= word < last)
        tracks[_SHARED, place + 1] = tracks[_SHARED, place] + (theirs_near[stem] > 0)
        tracks[_ECHOED, place + 1] = tracks[_ECHOED, place] + this.weights[word] * (echo - 0.35)
        tracks[_PAIRED, place + 1] = tracks[_PAIRED, place] + paired
        tracks[_FRESH, place + 1] = tracks[_FRESH, place] + this.weights[word] * fresh
    return tracks


@kernel
def _partners(
    this: View, other: View, low: int, high: int, edge: int, their_edge: int
) -> NDArray[np.int64]:
    """For each word, the same word near the other side's edge, or -1."""
    partners = np.full(high - low, -1, np.int64)
    stems, pairs = other.stems, other.pairs
    for word in range(low, high):
        stem, expected, best = this.stems[word], their_edge + word - edge, 0.0
        for place in range(max(0, expected - _REACH), min(len(stems), expected + _REACH)):
            if stems[place] == stem:
                paired = pairs[place] == this.pairs[word] or (
                    word > 0 and place > 0 and pairs[place - 1] == this.pairs[word - 1]
                )
                merit = paired + this.weights[word] - 0.3 - abs(place - expected) / 200
                if merit > best:
                    best, partners[word - low] = merit, place
    return partners


@kernel
def _words_to_stop(breaks: NDArray[np.uint8], cut: int, step: int) -> int:
    words = 1
    while (
        words < _REACH
        and 0 < cut + words * step < len(breaks)
        and breaks[cut + words * step] != STOP
    ):
        words += 1
    return words
