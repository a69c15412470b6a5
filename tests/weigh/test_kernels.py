"""Each kernel against the plain way of working it out."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from plagscope.learned.perceptron import LEVELS, QUANTILES, as_deviates
from plagscope.text.analysis import analyse
from plagscope.weigh.bags import Bags
from plagscope.weigh.chains import chain_odds
from plagscope.weigh.units import unit_bounds
from tests.check.prose import PASSAGES

tables = arrays(
    np.float32, st.tuples(st.integers(1, 6), st.integers(1, 6)), elements=st.floats(0, 20, width=32)
)


def odds(cells):
    return chain_odds(cells.copy(), np.array([0, cells.shape[1]]))[0]


@given(tables)
def test_the_odds_of_a_pair_are_the_same_from_either_side(cells):
    assert odds(cells) == pytest.approx(odds(cells.T))


@given(tables, st.integers(1, 5))
def test_no_chain_runs_on_into_the_next_sheet(cells, cut):
    if cut < cells.shape[1]:
        together = chain_odds(cells, np.array([0, cut, cells.shape[1]]))
        assert together == pytest.approx([odds(cells[:, :cut]), odds(cells[:, cut:])])


def test_the_same_points_count_for_more_in_the_same_order():
    in_order = np.eye(6, dtype=np.float32) * 10 + np.float32(0.1)
    assert odds(in_order) > odds(in_order[::-1]) + 5


def test_bags_give_the_cosines_of_weighted_stems():
    texts = [analyse(" ".join(each)) for each in (PASSAGES[:3], PASSAGES[2:5])]
    vocabulary = np.union1d(*(text.stems for text in texts))

    def dense(text):
        bounds = unit_bounds(text)
        table = np.zeros((len(bounds) - 1, len(vocabulary)))
        units = np.repeat(np.arange(len(table)), np.diff(bounds))
        table[units[::-1], vocabulary.searchsorted(text.stems)[::-1]] = text.weights[::-1]
        return np.sqrt(table / (table.sum(axis=1, keepdims=True) + 0.5))

    found = Bags.cosines(*(Bags.of([(text, unit_bounds(text))]) for text in texts))
    np.testing.assert_allclose(found, dense(texts[0]) @ dense(texts[1]).T, atol=1e-5)


def test_a_value_becomes_its_place_among_the_quantiles_and_no_more_than_their_ends():
    quantiles = np.sort(np.random.default_rng(0).normal(size=(1, QUANTILES))).astype(np.float32)
    values = np.linspace(-4, 4, 50, dtype=np.float32)
    found = as_deviates(values[:, None].copy(), quantiles)[:, 0]
    np.testing.assert_allclose(found, np.interp(values, quantiles[0], LEVELS), atol=0.11)
    inside = (values > quantiles.min()) & (values < quantiles.max())
    np.testing.assert_allclose(found[inside], np.interp(values[inside], quantiles[0], LEVELS), 1e-4)
