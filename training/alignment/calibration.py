"""Makes a reported score a probability.

The `real` forest judges every box, but only the best of many is reported, which flatters it.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from plagscope.align.forests import Forests
from plagscope.align.select import select
from training.alignment.fitting import Prepared, verdicts
from training.forests import platt_scaled

_LENIENCY = 1.8


def outcomes(model: Forests, unseen: Sequence[Prepared]) -> np.ndarray:
    """Rows of (log odds, whether real) for what the model selects."""
    rows = [np.empty((0, 2))]
    for item in unseen:
        passages = np.array(select(item.grid, item.runs, model, -_LENIENCY, -_LENIENCY)).reshape(
            -1, 5
        )
        fit, _, clear = verdicts(item, passages[:, :4].astype(np.int64))
        rows.append(np.stack([passages[:, 4], fit > 0], axis=1)[clear | (fit > 0)])
    return np.concatenate(rows)


def calibrated(model: Forests, observed: np.ndarray) -> Forests:
    return replace(model, real=platt_scaled(model.real, *observed.T))
