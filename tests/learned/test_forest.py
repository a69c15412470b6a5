from dataclasses import replace

import lightgbm
import numpy as np
import pytest

from plagscope.learned.columns import Columns
from plagscope.learned.forest import Forest

COLUMNS = tuple("abcdefg")
ROWS = np.random.default_rng(0).normal(size=(1001, len(COLUMNS))).astype(np.float32).round(1)


@pytest.fixture(scope="module")
def booster():
    labels = ROWS[:, 0] * ROWS[:, 3] + ROWS[:, 5] > 0
    settings = {"objective": "binary", "max_depth": 5, "verbose": -1, "num_threads": 1}
    return lightgbm.train(settings, lightgbm.Dataset(ROWS, labels), 25)


@pytest.fixture
def stored(booster, tmp_path):
    Forest.from_lightgbm(booster, COLUMNS).save(tmp_path / "forest.npz")
    return tmp_path / "forest.npz"


def test_a_stored_forest_predicts_what_lightgbm_does(booster, stored):
    predicted = Forest.load(stored, COLUMNS).predict(ROWS)
    np.testing.assert_allclose(predicted, booster.predict(ROWS, raw_score=True), atol=1e-4)


def test_the_names_are_stored_without_a_pickle(stored):
    with np.load(stored, allow_pickle=False) as arrays:
        assert tuple(arrays["columns"]) == COLUMNS
    assert Forest.load(stored, COLUMNS).columns == COLUMNS


@pytest.mark.parametrize(
    ("columns", "difference"),
    [
        ("abxdefy", "'c' as column 2, where 'x'"),
        ("bacdefg", "'a' as column 0, where 'b'"),
        ("abcdef", "'g' as column 6, where nothing"),
        ("abcdefgh", "nothing as column 7, where 'h'"),
    ],
)
def test_loading_for_other_columns_names_the_first_difference(stored, columns, difference):
    with pytest.raises(ValueError, match=rf"forest\.npz.*{difference}"):
        Forest.load(stored, tuple(columns))


def test_a_file_without_names_is_refused(stored):
    forest = Forest.load(stored, COLUMNS)
    np.savez(stored, features=forest.features, thresholds=forest.thresholds, leaves=forest.leaves)
    with pytest.raises(ValueError, match=r"forest\.npz.*nothing as column 0"):
        Forest.load(stored, COLUMNS)


@pytest.mark.parametrize("shape", [(5, 3), (5, 8), (0, 0), (7,), (5, 7, 1)])
def test_rows_of_another_shape_are_refused(stored, shape):
    with pytest.raises(ValueError, match="7 columns"):
        Forest.load(stored, COLUMNS).predict(np.zeros(shape, np.float32))


def test_no_rows_give_no_predictions(stored):
    assert Forest.load(stored, COLUMNS).predict(ROWS[:0]).shape == (0,)


def test_every_column_needs_a_name(booster):
    with pytest.raises(ValueError, match="6 names for 7 columns"):
        Forest.from_lightgbm(booster, COLUMNS[:-1])
    with pytest.raises(ValueError, match="3 named columns"):
        replace(Forest.from_lightgbm(booster, COLUMNS), columns=COLUMNS[:3])


def test_columns_are_numbered_in_order_and_named_once():
    columns = Columns()
    assert (columns.add("a"), columns.add_block(["b", "c"]), columns.add("d")) == (0, 1, 3)
    assert columns.names == ("a", "b", "c", "d")
    with pytest.raises(ValueError, match="'b'"):
        columns.add("b")
