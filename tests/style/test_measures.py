"""The fast paths against plain definitions."""

import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from plagscope.style import detector, kernels
from plagscope.style.arrays import Means, Ranges, Ruler, cosines, unit
from plagscope.style.candidates import SIZE_CLASSES, Signals, propose, select
from plagscope.style.contrast import Contrast
from plagscope.style.streams import streams_of
from plagscope.text.analysis import analyse

runs = st.tuples(st.integers(0, 30), st.integers(0, 30)).map(sorted)


@pytest.fixture(scope="module")
def streams(mixed):
    return streams_of(analyse(mixed))


@given(st.lists(st.tuples(runs, runs), min_size=1, max_size=6), st.booleans())
def test_sliding_counts_equal_counting_afresh(streams, pairs, outside):
    background = detector.load().proposer.background
    stream, prior = streams.by_name["content"], background.priors["content"]
    contrast = Contrast(streams, background)
    targets, contexts = (Ranges(*np.array(side).T.copy()) for side in zip(*pairs, strict=True))
    measure = contrast.affinity_outside if outside else contrast.affinity

    def tokens(run):
        return stream.tokens[slice(*stream.bounds[run])].tolist()

    for (target, context), value in zip(pairs, measure("content", targets, contexts), strict=True):
        seen, words = Counter(tokens(context)), np.ptp(streams.ruler.words_before[context])
        if outside:
            seen, words = Counter(stream.tokens.tolist()) - seen, streams.ruler.total - words
        expected = sum(
            math.log((seen[token] + prior[token, 1]) / (prior[token, 0] * words + prior[token, 1]))
            for token in tokens(target)
        )
        assert value == pytest.approx(expected, abs=1e-3)


@given(st.lists(st.integers(1, 60), min_size=1, max_size=20), st.integers(1, 200))
def test_a_window_is_the_fewest_sentences_that_hold_the_words(lengths, words):
    ruler = Ruler(np.cumsum([0, *lengths]))
    boundaries = np.arange(len(lengths) + 1)
    for at, stop in zip(*ruler.after(boundaries, words), strict=True):
        enough = (end for end in boundaries[at:] if sum(lengths[at:end]) >= words)
        assert stop == next(enough, len(lengths))
    for first, at in zip(*ruler.before(boundaries, words), strict=True):
        enough = (start for start in boundaries[at::-1] if sum(lengths[start:at]) >= words)
        assert first == next(enough, 0)


def test_a_part_of_a_text_has_the_streams_of_that_part_alone(mixed, case, insertion):
    text = analyse(mixed)
    part, alone = (
        streams_of(text.part(*text.starts.searchsorted(case))),
        streams_of(analyse(insertion)),
    )
    for name, stream in alone.by_name.items():
        assert part.by_name[name].tokens.tolist() == stream.tokens.tolist()
        assert part.by_name[name].bounds.tolist() == stream.bounds.tolist()


def test_the_best_rivals_win_and_neighbours_join():
    ranges = Ranges(np.array([0, 2, 6, 12, 20]), np.array([4, 6, 9, 15, 25]))
    scores = np.array([0.7, 0.9, 0.6, 0.8, 0.4])
    assert select(ranges, scores, 0.5) == [(2, 9, 0.9), (12, 15, 0.8)]


def test_the_candidates_total_length_grows_no_faster_than_the_text():
    def load(sentences):
        ruler = Ruler(np.arange(sentences + 1) * 20)
        starts, ends, inside = np.random.default_rng(0).normal(size=(3, sentences + 1))
        words = ruler.words(propose(Signals(inside[1:], starts, ends), ruler))
        assert words.max() < SIZE_CLASSES[-1]
        return words.sum() / ruler.total

    assert load(50_000) <= load(2_000)


def test_kinship_is_the_cosine_of_weighted_sets_of_tokens(streams):
    background = detector.load().proposer.background
    stream, prior = streams.by_name["content"], background.priors["content"]
    tokens, totals = np.unique(stream.tokens, return_counts=True)
    weights = np.log1p(1 / (prior[tokens, 1] + 200 * prior[tokens, 0]))
    weights /= 1 + 100 * (totals - 1) / streams.ruler.total
    held = np.array([np.isin(tokens, own) for own in np.split(stream.tokens, stream.bounds[1:-1])])
    expected = unit(held * weights @ held.T)
    assert Contrast(streams, background).kinship("content") == pytest.approx(expected, abs=1e-5)


def test_sparse_cosines_equal_dense_ones():
    random = np.random.default_rng(0)
    dense = random.random((6, 40)) * (random.random((6, 40)) < 0.3)
    rows, tokens = np.nonzero(dense)
    found = cosines(tokens.astype(np.int32), rows.copy(), dense[rows, tokens], 6)
    assert found == pytest.approx(unit(dense @ dense.T), abs=1e-5)


@given(st.lists(runs, min_size=1, max_size=4))
def test_separateness_compares_a_ranges_counts_with_the_rest(streams, ranges):
    background = detector.load().proposer.background
    stream, prior = streams.by_name["content"], background.priors["content"]
    contrast = Contrast(streams, background)
    found = contrast.separateness("content", Ranges(*np.array(ranges).T.copy()))
    for run, row in zip(ranges, found, strict=True):
        own, words = slice(*stream.bounds[run]), np.ptp(streams.ruler.words_before[run])
        tokens, here = np.unique(stream.tokens[own], return_counts=True)
        elsewhere = (np.delete(stream.tokens, own) == tokens[:, None]).sum(axis=1)
        rates, shapes = prior[tokens].T.astype(float)
        lifts = (elsewhere + shapes) / (rates * (streams.ruler.total - words) + shapes)
        expected = lifts * rates * words
        misfit = ((here - expected) ** 2 / (here + expected)).sum()
        totals = np.array([np.log(lifts).sum(), (here - 1)[elsewhere == 0].sum(), misfit])
        assert row == pytest.approx(totals / max(words, 1), abs=1e-4)


def test_a_sentence_departs_from_the_text_by_the_sum_of_its_tokens_vectors(streams):
    background = detector.load().proposer.background
    sums = np.zeros((streams.ruler.sentences, background.vectors.shape[1]))
    for name, rows in background.rows.items():
        stream = streams.by_name[name]
        for total, own in zip(sums, np.split(stream.tokens, stream.bounds[1:-1]), strict=True):
            total += background.vectors[rows[own][rows[own] > 0]].sum(axis=0)
    expected = sums - streams.ruler.lengths[:, None] * sums.sum(axis=0) / streams.ruler.total
    assert Contrast(streams, background).departures == pytest.approx(expected, abs=1e-3)


@given(st.lists(runs, min_size=1, max_size=4), st.sampled_from([0.0, 7.5]))
def test_means_are_sums_over_sentences_divided_by_their_words(ranges, added_words):
    random = np.random.default_rng(0)
    lengths, totals = random.integers(1, 40, 30), random.normal(size=(30, 3))
    means = Means(totals, Ruler(np.cumsum([0, *lengths])), added_words)
    for run, row in zip(ranges, means.over(Ranges(*np.array(ranges).T.copy())), strict=True):
        words = max(lengths[slice(*run)].sum() + added_words, 1)
        assert row == pytest.approx(totals[slice(*run)].sum(axis=0) / words, abs=1e-5)


@pytest.mark.parametrize("rate", [1e-6, 1.0])
def test_long_products_of_ratios_neither_overflow_nor_vanish(rate):
    """Each of 500 tokens stands once in each of two sentences."""
    tokens, words_before = np.tile(np.arange(500, dtype=np.uint32), 2), np.array([0, 500, 1000])
    prior, totals = np.tile(np.float32([rate, 0.01]), (500, 1)), np.full(500, 2, np.int32)
    counted = kernels.Counted(tokens, words_before.astype(np.uint64), words_before, prior, totals)
    first, per_word = (np.array([0]), np.array([1])), math.log(1.01 / (500 * rate + 0.01))
    assert kernels.affinity(counted, first, first, True)[0] == pytest.approx(500 * per_word)
    assert kernels.separateness(counted, first)[0, 0] == pytest.approx(per_word)
