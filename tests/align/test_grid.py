"""Sides and grids against plain NumPy."""

from itertools import pairwise

import numpy as np
from numpy.testing import assert_allclose

from plagscope.align.grid import to_sentences, to_words
from plagscope.learned.vectors import shipped_vectors
from tests.align.cases import boxes, case, plain, seeds, sentence_boxes, unit


def word_vectors(text):
    """Each word has the vector of its stem's first spelling, less the mean of all stems."""
    _, firsts, stems = np.unique(text.stems, return_index=True, return_inverse=True)
    vectors = shipped_vectors().of(text)[text.rows[firsts]].astype(float)
    return unit(vectors - vectors.sum(axis=0) / (len(vectors) + 40))[stems]


def by_sentence(text, values, reduce=np.sum):
    return np.array([reduce(values[a:b], axis=0) for a, b in pairwise(text.sentence_bounds)])


def sentence_vectors(text):
    sums = by_sentence(text, word_vectors(text) * text.weights[:, None])
    topic = sums.sum(axis=0) / (len(text) + 400)
    return unit(sums - np.diff(text.sentence_bounds)[:, None] * topic / 2)


def weights(text, other):
    held = [set(t.stems[a:b]) for t in (text, other) for a, b in pairwise(t.sentence_bounds)]
    holders = np.array([sum(stem in stems for stems in held) for stem in text.stems])
    count = len(held) + 32
    return text.weights * np.log(count / holders.clip(2)) / np.log(count / 2)


def echo(text, other):
    """For each word and each of the other's sentences, the credit of the likest word there."""
    likeness = (word_vectors(text) @ word_vectors(other).T - 0.24) / (0.7 - 0.24)
    credit = np.where(text.stems[:, None] == other.stems, 1, 0.9 * likeness.clip(0, 1))
    return by_sentence(other, credit.T, np.max).T


@seeds
def test_a_side_has_centred_vectors_for_its_stems_and_sentences(seed):
    for text, side in zip(case(seed).texts, case(seed).sides, strict=True):
        assert side.term_stems[side.terms].tolist() == text.stems.tolist()
        assert_allclose(side.term_vectors[side.terms], word_vectors(text), atol=1e-5)
        assert_allclose(side.sentence_vectors, sentence_vectors(text), atol=1e-5)


@seeds
def test_each_view_has_the_weights_echoes_overlaps_and_cosines_of_its_side(seed):
    texts = case(seed).texts
    for view, (text, other) in zip(case(seed).grid, (texts, texts[::-1]), strict=True):
        ours, theirs = weights(text, other), weights(other, text)
        assert_allclose(view.weights, ours, atol=1e-5)
        assert_allclose(view.echo[view.terms], echo(text, other), atol=1e-5)
        echoed = by_sentence(text, ours[:, None] * echo(text, other))
        echoed += by_sentence(other, theirs[:, None] * echo(other, text)).T
        masses = by_sentence(text, ours)[:, None] + by_sentence(other, theirs)
        assert_allclose(view.overlap, echoed / (masses + 1.5), atol=1e-5)
        assert_allclose(view.cosine, sentence_vectors(text) @ sentence_vectors(other).T, atol=1e-5)


@seeds
def test_ids_are_equal_just_where_the_stems_are(seed):
    for name in ("stems", "pairs", "fours"):
        ids = [number for view in case(seed).grid for number in getattr(view, name).tolist()]
        values = [value for side in plain(seed) for value in getattr(side, name)]
        assert len(set(zip(ids, values, strict=True))) == len(set(ids)) == len(set(values))


@seeds
def test_a_box_of_words_becomes_the_sentences_whose_middles_it_holds(seed):
    texts, _, grid = case(seed)
    whole = sentence_boxes(seed)
    assert to_sentences(grid, to_words(grid, whole)).tolist() == whole.tolist()
    of_words = boxes(seed, list(map(len, texts)), 20)
    for box, found in zip(of_words, to_sentences(grid, of_words), strict=True):
        for side, (first, last), ends in zip(
            plain(seed), box.reshape(2, 2), found.reshape(2, 2), strict=True
        ):
            assert list(range(*ends)) == [
                number
                for number, words in enumerate(side.sentences)
                if first <= np.mean(words) < last or (first + last - 1) // 2 in words
            ]
