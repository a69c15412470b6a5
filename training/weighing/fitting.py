"""Fits the weighing forests, and makes their scores mean in a class what they say."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from plagscope.learned.forest import Forest
from plagscope.weigh import candidates, partners
from training.forests import Rows, fitted_forest
from training.weighing.rows import Labelled

# The weight of a cheating text beside an honest one. The trials hold far more than life does.
_CHEAT_WEIGHTS = {"class": 0.5, "sources": 0.6, "near miss": 1.0}
_REAL, _MOSTLY_OWN = 0.6, 0.35


class Group(NamedTuple):
    corpus: str
    fold: int
    labelled: Labelled

    @property
    def weight(self) -> float:
        is_essay = self.corpus in ("classes", "dipper")
        return _CHEAT_WEIGHTS[self.labelled.kind] if self.labelled.cheats and is_essay else 1.0


def fit_real(groups: Sequence[Group]) -> Forest:
    parts = []
    for group in groups:
        features, share = group.labelled.features, group.labelled.real_share
        # A box that is half borrowed is neither right nor wrong.
        clear = (share >= _REAL) | (share < _MOSTLY_OWN)
        weights = np.where(share > 0, group.weight, 1.0)
        parts.append(Rows(features[clear], share[clear] >= _REAL, weights[clear]))
    return fitted_forest(parts, candidates.COLUMNS, 600, 5, 0.045, column_share=0.25, leaf_rows=50)


def fit_linked(parts: Sequence[tuple[np.ndarray, np.ndarray]]) -> Forest:
    rows = [Rows(features, shares, np.ones(len(shares))) for features, shares in parts]
    return fitted_forest(rows, partners.COLUMNS, 250, 5, 0.06, leaf_rows=50)


def outcomes(forest: Forest, unseen: Sequence[Group]) -> np.ndarray:
    """Rows of (log odds, whether real, weight) for each source's best candidate."""
    found = []
    for group in unseen:
        labelled = group.labelled
        log_odds = forest.predict(labelled.features)
        for source in np.unique(labelled.sources):
            own = np.flatnonzero(labelled.sources == source)
            best = own[log_odds[own].argmax()]
            if not np.isnan(share := labelled.real_share[best]) and log_odds[best] > -4:
                found.append((log_odds[best], share > 0, group.weight if share else 1.0))
    return np.array(found, float)
