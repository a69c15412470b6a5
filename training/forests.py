"""Fitting one forest."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import lightgbm
import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit

from plagscope.learned.forest import Forest


class Rows(NamedTuple):
    features: np.ndarray
    labels: np.ndarray
    weights: np.ndarray


def fitted_forest(
    parts: Sequence[Rows],
    columns: Sequence[str],
    trees: int,
    depth: int,
    rate: float,
    column_share: float = 0.35,
    leaf_rows: int = 30,
) -> Forest:
    features, labels, weights = (np.concatenate(column) for column in zip(*parts, strict=True))
    settings = {
        "objective": "cross_entropy",
        "learning_rate": rate,
        "max_depth": depth,
        "num_leaves": 2**depth * 3 // 4,
        "min_data_in_leaf": leaf_rows,
        "lambda_l2": 10,
        "feature_fraction": column_share,
        "max_bin": 63,
        "use_missing": False,
        "deterministic": True,
        "force_row_wise": True,
        "num_threads": 1,
        "verbose": -1,
    }
    data = lightgbm.Dataset(features, labels.astype(np.float32), weight=weights)
    return Forest.from_lightgbm(lightgbm.train(settings, data, trees), columns)


def platt_scaled(
    forest: Forest, log_odds: np.ndarray, real: np.ndarray, weights: np.ndarray | float = 1.0
) -> Forest:
    """The line that best turns these held-out log odds into the truth, folded into the leaves."""

    def loss(line: np.ndarray) -> float:
        fits = log_expit((2 * real - 1) * (line[0] * log_odds + line[1]))
        return -(weights * fits).sum() + (line[0] - 1) ** 2

    slope, shift = minimize(loss, [1.0, 0.0]).x
    leaves = forest.leaves * slope + shift / len(forest.leaves)
    return replace(forest, leaves=leaves.astype(np.float32))
