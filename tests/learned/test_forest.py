import lightgbm
import numpy as np

from plagscope.learned.forest import Forest


def test_a_stored_forest_predicts_what_lightgbm_does(tmp_path):
    random = np.random.default_rng(0)
    rows = random.normal(size=(1001, 7)).astype(np.float32).round(1)
    labels = rows[:, 0] * rows[:, 3] + rows[:, 5] > 0
    settings = {"objective": "binary", "max_depth": 5, "verbose": -1, "num_threads": 1}
    booster = lightgbm.train(settings, lightgbm.Dataset(rows, labels), 25)
    Forest.from_lightgbm(booster).save(tmp_path / "forest.npz")
    predicted = Forest.load(tmp_path / "forest.npz").predict(rows)
    np.testing.assert_allclose(predicted, booster.predict(rows, raw_score=True), atol=1e-4)
