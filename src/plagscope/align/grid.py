"""How every sentence of one stretch of text relates to every sentence of another.

A grid costs the product of its sides, so long texts are first cut into regions.
A box is a row (first, last, source first, source last) of half-open sentence or word numbers.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.align.side import Side
from plagscope.learned.vectors import SYNONYMOUS, UNRELATED
from plagscope.runtime.kernels import kernel
from plagscope.text.hashing import hash_ngrams, number_distinct

Boxes = NDArray[np.int64]

_SYNONYM_CREDIT = 0.9


class View(NamedTuple):
    """The grid as seen from one of its two sides. Ids are shared by both."""

    bounds: NDArray[np.int32]
    breaks: NDArray[np.uint8]
    terms: NDArray[np.int32]
    stems: NDArray[np.int32]
    pairs: NDArray[np.int32]
    """The id of the two stems from each word on."""
    fours: NDArray[np.int32]
    weights: NDArray[np.float32]
    """Rarity in the language, times rarity in this grid."""
    stem_counts: NDArray[np.int64]
    stem_masses: NDArray[np.float64]
    vectors: NDArray[np.float32]
    echo: NDArray[np.float32]
    """[term, other sentence]: 1 if it is there, less for a word of like meaning."""
    overlap: NDArray[np.float32]
    """[sentence, other sentence]: the weighted share of both that the other echoes."""
    cosine: NDArray[np.float32]


class Grid(NamedTuple):
    text: View
    source: View


def build_grid(text: Side, source: Side) -> Grid:
    sides = text, source
    term_ids = number_distinct(np.concatenate([side.term_stems for side in sides]))[0]
    text_ids, source_ids = term_ids[: len(text.term_stems)], term_ids[len(text.term_stems) :]
    stems = text_ids[text.terms], source_ids[source.terms]
    pairs = _shared_ids(text.text.stems, source.text.stems, 2)
    fours = _shared_ids(text.text.stems, source.text.stems, 4)
    bounds = [side.text.sentence_bounds for side in sides]
    places = [
        _sentences_by_term(side.terms, len(side.term_stems), side.text.sentence_bounds)
        for side in sides
    ]
    spread = np.bincount(term_ids, np.concatenate([np.diff(starts) for starts, _ in places]))
    sentences = len(bounds[0]) + len(bounds[1]) + 30
    # A stem that stands once on each side is as rare as a shared stem can be.
    rarity = (np.log(sentences / np.maximum(spread, 2)) / np.log(sentences / 2)).astype(np.float32)
    weights = [side.text.weights * rarity[ids] for side, ids in zip(sides, stems, strict=True)]

    kinship = text.term_vectors @ source.term_vectors.T
    echoes = _echoes(kinship, source_ids, *places[0], *places[1], len(bounds[0]), len(bounds[1]))
    echoed, masses = zip(
        *(_echoed(echoes[n], sides[n].terms, weights[n], bounds[n]) for n in (0, 1)), strict=True
    )
    overlap = (echoed[0] + echoed[1].T) / (masses[0][:, None] + masses[1] + np.float32(1.5))
    cosine = text.sentence_vectors @ source.sentence_vectors.T
    overlaps = np.ascontiguousarray(overlap), np.ascontiguousarray(overlap.T)
    cosines = cosine, np.ascontiguousarray(cosine.T)
    return Grid(
        *(
            View(
                bounds[n],
                side.text.breaks,
                side.terms,
                stems[n],
                pairs[n],
                fours[n],
                weights[n],
                np.bincount(stems[n], minlength=len(spread)),
                np.bincount(stems[n], weights[n], len(spread)).astype(np.float64, copy=False),
                side.sentence_vectors,
                echoes[n],
                overlaps[n],
                cosines[n],
            )
            for n, side in enumerate(sides)
        )
    )


def _shared_ids(
    first: NDArray[np.uint64], second: NDArray[np.uint64], size: int
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    # The fillers keep one id a word, and keep the two texts' last words from matching.
    fill = np.full(size - 1, 1, np.uint64)
    ids = number_distinct(hash_ngrams(np.concatenate([first, fill, second, fill + 1]), size))[0]
    return ids[: len(first)], ids[len(first) + size - 1 :]


@kernel
def id_count(this: View, other: View) -> int:
    """More than any stem, pair or four id."""
    return len(this.stems) + len(other.stems) + 4


@kernel
def _sentences_by_term(
    terms: NDArray[np.int32], count: int, bounds: NDArray[np.int32]
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    starts = np.zeros(count + 1, np.int32)
    latest = np.full(count, -1, np.int32)
    for sentence in range(len(bounds) - 1):
        for term in terms[bounds[sentence] : bounds[sentence + 1]]:
            starts[term] += latest[term] != sentence
            latest[term] = sentence
    for term in range(count):
        starts[term + 1] += starts[term]
        latest[term] = -1
    sentences = np.empty(starts[count], np.int32)
    for sentence in range(len(bounds) - 1):
        for term in terms[bounds[sentence] : bounds[sentence + 1]]:
            if latest[term] != sentence:
                latest[term] = sentence
                starts[term] -= 1
                sentences[starts[term]] = sentence
    return starts, sentences


@kernel
def _echoes(
    kinship: NDArray[np.float32],
    twins: NDArray[np.int32],
    text_starts: NDArray[np.int32],
    text_sentences: NDArray[np.int32],
    source_starts: NDArray[np.int32],
    source_sentences: NDArray[np.int32],
    text_bounds: int,
    source_bounds: int,
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    text_terms, source_terms = kinship.shape
    in_source = np.zeros((text_terms, source_bounds - 1), np.float32)
    in_text = np.zeros((source_terms, text_bounds - 1), np.float32)
    for other in range(source_terms):
        if twins[other] < text_terms:  # The text's terms were numbered first.
            kinship[twins[other], other] = 2
    # Few words are related, so they are marked without a branch and passed over eight at a time.
    related = np.zeros(-(-source_terms // 8) * 8, np.uint8)
    eights, others = related.view(np.uint64), np.empty(len(related) + 1, np.int32)
    marked = np.empty(len(eights) + 1, np.int32)
    for term in range(text_terms):
        for other in range(source_terms):
            related[other] = kinship[term, other] > np.float32(UNRELATED)
        groups = count = 0
        for group in range(len(eights)):
            marked[groups] = group
            groups += eights[group] != 0
        for group in range(groups):
            for other in range(8 * marked[group], 8 * marked[group] + 8):
                others[count] = other
                count += related[other]
        for number in range(count):
            other = others[number]
            cosine = kinship[term, other]
            likeness = min(1.0, (cosine - UNRELATED) / (SYNONYMOUS - UNRELATED))
            credit = np.float32(1 if cosine == 2 else _SYNONYM_CREDIT * likeness)
            for place in range(source_starts[other], source_starts[other + 1]):
                sentence = source_sentences[place]
                in_source[term, sentence] = max(in_source[term, sentence], credit)
            for place in range(text_starts[term], text_starts[term + 1]):
                sentence = text_sentences[place]
                in_text[other, sentence] = max(in_text[other, sentence], credit)
    return in_source, in_text


@kernel
def _echoed(
    echo: NDArray[np.float32],
    terms: NDArray[np.int32],
    weights: NDArray[np.float32],
    bounds: NDArray[np.int32],
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    echoed = np.zeros((len(bounds) - 1, echo.shape[1]), np.float32)
    masses = np.zeros(len(bounds) - 1, np.float32)
    for sentence in range(len(masses)):
        totals = echoed[sentence]
        for word in range(bounds[sentence], bounds[sentence + 1]):
            row, weight = echo[terms[word]], weights[word]
            masses[sentence] += weight
            for other in range(len(totals)):
                totals[other] += weight * row[other]
    return echoed, masses


@kernel
def tally(ids: NDArray[np.int32], first: int, last: int, size: int) -> NDArray[np.int16]:
    counts = np.zeros(size, np.int16)
    for place in range(max(first, 0), min(last, len(ids))):
        counts[ids[place]] += 1
    return counts


@kernel
def highest(table: NDArray[np.float32], row: int, first: int, last: int) -> float:
    """The largest of a row's values in these columns that exist, and at least zero."""
    best = np.float32(0)
    for place in range(max(first, 0), min(last, table.shape[1])):
        value = table[row, np.uint32(place)]
        best = value if value > best else best
    return float(best)


def to_words(grid: Grid, boxes: Boxes) -> Boxes:
    return np.hstack([grid.text.bounds[boxes[:, :2]], grid.source.bounds[boxes[:, 2:]]]).astype(
        np.int64
    )


def to_sentences(grid: Grid, boxes: Boxes) -> Boxes:
    """The sentences that lie mostly within each box of words; at least one on each side."""
    columns = []
    for view, first, last in (
        (grid.text, boxes[:, 0], boxes[:, 1]),
        (grid.source, boxes[:, 2], boxes[:, 3]),
    ):
        middles = (view.bounds[:-1] + view.bounds[1:] - 1) / 2
        centre = view.bounds.searchsorted((first + last - 1) // 2, "right") - 1
        columns.append(np.minimum(middles.searchsorted(first), centre))
        columns.append(np.maximum(middles.searchsorted(last), centre + 1))
    return np.stack(columns, axis=1).astype(np.int64)
