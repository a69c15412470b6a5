"""What a box's meaning says for and against a shared origin: features for the weighing forest."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.weigh.background import Placed, Vectors
from plagscope.weigh.chains import best_chain, best_chains, concordance
from plagscope.weigh.frame import GAP, WIDE_GAP, Box, Frame


class Gist(NamedTuple):
    """How alike the two sides are as wholes, beside the likest stretches of other texts."""

    likeness: float
    lead: float
    source_lead: float
    lead_on_third: float
    source_lead_on_third: float
    deviations: float


class Order(NamedTuple):
    chain: float
    over_reversed: float
    wide_chain: float
    wide_over_reversed: float
    chains: float
    """Several chains together, as when paragraphs have been moved."""
    chains_over_reversed: float
    chains_a_unit: float
    agreement: float
    """The z score of Kendall's tau between the units and their best partners."""
    near_steps: float


class Partners(NamedTuple):
    """Of each unit's best partner in the box."""

    likeness: float
    source_likeness: float
    excess: float
    source_excess: float
    best_excess: float
    second_excess: float
    third_excess: float
    unusual: float
    unusual_share: float
    mutual: float
    mutual_share: float
    cosine: float
    source_cosine: float
    cosine_over_mean: float
    usual: float
    source_usual: float
    likeness_of_sums: float
    cosine_of_sums: float


def gist(frame: Frame, box: Box) -> Gist:
    ours, theirs = _sum(frame.text.gists[box.rows]), _sum(frame.source.gists[box.columns])
    likeness = float(ours @ theirs)
    if not frame.others.any():
        return Gist(likeness, likeness, likeness, likeness, likeness, 0)
    rivals, source_rivals = (
        -np.sort(-frame.background.likest(vector, units)[frame.others])
        for vector, units in (
            (ours, box.source_last - box.source_first),
            (theirs, box.last - box.first),
        )
    )
    both, third = np.concatenate([rivals, source_rivals]), min(2, len(rivals) - 1)
    return Gist(
        likeness,
        likeness - rivals[0],
        likeness - source_rivals[0],
        likeness - rivals[third],
        likeness - source_rivals[third],
        (likeness - both.mean()) / (both.std() + 0.03),
    )


def order(gains: NDArray[np.float32]) -> Order:
    gains = np.ascontiguousarray(gains)
    backwards = np.ascontiguousarray(gains[::-1])
    most = 1 + min(gains.shape) // 6
    forward, backward = (
        [chain[0] for chain in best_chains(table, GAP, most)] or [0.0]
        for table in (gains, backwards)
    )
    wide, wide_backward = best_chain(gains, WIDE_GAP)[0], best_chain(backwards, WIDE_GAP)[0]
    partners = gains.argmax(axis=1)
    count, steps = len(partners), np.diff(partners)
    return Order(
        forward[0],
        forward[0] - backward[0],
        wide,
        wide - wide_backward,
        sum(forward),
        sum(forward) - sum(backward),
        sum(forward) / min(gains.shape),
        concordance(partners) / np.sqrt(count * (count - 1) * (2 * count + 5) / 18 + 1),
        ((steps > 0) & (steps <= 3)).sum() / count,
    )


def partners(frame: Frame, box: Box) -> Partners:
    cells = rows, columns = frame.cells(box)
    likeness, excess, cosines = frame.likeness[cells], frame.excess[cells], frame.cosines[cells]
    best = excess.max(axis=1)
    ranked = np.sort(np.append(best, [-0.5, -0.5]))
    chosen = likeness.argmax(axis=1)
    # Mutual within the whole frame, which a narrow box would otherwise make certain.
    mutual = (likeness.max(axis=1) >= frame.likeness[rows].max(axis=1)) & (
        likeness.max(axis=1) >= frame.likeness[:, columns].max(axis=0)[chosen]
    )
    return Partners(
        likeness.max(axis=1).mean(),
        likeness.max(axis=0).mean(),
        best.mean(),
        excess.max(axis=0).mean(),
        ranked[-1],
        ranked[-2],
        ranked[-3],
        (best > 0.04).sum(),
        (best > 0.04).mean(),
        mutual.sum(),
        mutual.sum() / min(likeness.shape),
        cosines.max(axis=1).mean(),
        cosines.max(axis=0).mean(),
        cosines.max(axis=1).mean() - frame.cosines.mean(),
        frame.text.usual[box.rows].mean(),
        frame.source.usual[box.columns].mean(),
        float(_sum(frame.text.points[box.rows]) @ _sum(frame.source.points[box.columns])),
        float(_as_read(frame.text, box.rows) @ _as_read(frame.source, box.columns)),
    )


def _as_read(text: Placed, units: slice) -> Vectors:
    return _sum(text.units.vectors[units].astype(np.float32))


def _sum(vectors: Vectors) -> NDArray[np.float32]:
    total: Vectors = vectors.sum(axis=0)
    return total / np.float32(np.sqrt(total @ total) + 1e-6)
