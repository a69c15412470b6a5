"""The fast paths against plain definitions."""

import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from plagscope.style import detector
from plagscope.style.arrays import Ranges, Ruler, cosines, unit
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
