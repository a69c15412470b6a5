"""Makes a reported score a probability.

The `real` forest judges every box, but only the best of many is reported, which flatters it.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit, logit

from plagscope.align.model import Model
from plagscope.align.select import select
from training.alignment.fitting import Prepared, verdicts

_LENIENCY = 1.8


def outcomes(model: Model, unseen: Sequence[Prepared]) -> np.ndarray:
    """Rows of (log odds, whether real) for what the model selects."""
    rows = [np.empty((0, 2))]
    for item in unseen:
        passages = np.array(select(item.grid, item.runs, model, -_LENIENCY)).reshape(-1, 5)
        fit, _, clear = verdicts(item, passages[:, :4].astype(np.int64))
        log_odds = logit(np.minimum(passages[:, 4], 1 - 1e-6)) - _LENIENCY
        rows.append(np.stack([log_odds, fit > 0], axis=1)[clear | (fit > 0)])
    return np.concatenate(rows)


def calibrated(model: Model, observed: np.ndarray) -> Model:
    """Platt scaling, folded into the forest's leaves."""
    log_odds, signs = observed[:, 0], 2 * observed[:, 1] - 1

    def loss(line: np.ndarray) -> float:
        return -log_expit(signs * (line[0] * log_odds + line[1])).sum() + (line[0] - 1) ** 2

    slope, shift = minimize(loss, [1.0, 0.0]).x
    leaves = model.real.leaves * slope + shift / len(model.real.leaves)
    return replace(model, real=replace(model.real, leaves=leaves.astype(np.float32)))
