"""Rival guesses at where a reused passage lies, from clusters of similar sentences."""

import numpy as np
from numpy.typing import NDArray

from plagscope.align.grid import Boxes, Grid, to_sentences
from plagscope.runtime.kernels import kernel

# Each setting is the least strength of a seed and the widest gap, in sentences, in a cluster.
_SETTINGS = ((0.30, 2), (0.16, 1), (0.19, 5))
_LEAST_MASS, _SURE_MASS = 0.3, 0.5
_LEAST_RUN_WORDS = 8
_LONGEST_WHOLE_SOURCE = 160


def propose(grid: Grid, runs: Boxes) -> Boxes:
    """Boxes of sentences, in a number that grows only with the text's length."""
    likeness = np.float32(0.65) * grid.text.overlap + np.float32(0.35) * grid.text.cosine
    seeds, strengths = _seeds(likeness)
    most = 4 + len(likeness) // 25
    found = []
    for least, gap in _SETTINGS:
        strong = strengths > least
        boxes, masses = _clusters(seeds[strong], strengths[strong] - np.float32(least / 2), gap)
        best = np.argsort(-masses, kind="stable")[: max(most, (masses > _SURE_MASS).sum())]
        found.append(boxes[best[masses[best] > _LEAST_MASS]])
    lengths = runs[:, 1] - runs[:, 0]
    longest = np.argsort(-lengths, kind="stable")[: 4 * most]
    found.append(to_sentences(grid, runs[longest[lengths[longest] >= _LEAST_RUN_WORDS]]))
    found.append(_condensed(grid, likeness))
    return np.concatenate(found)


def _condensed(grid: Grid, likeness: NDArray[np.float32]) -> Boxes:
    """The stretch that draws most on the source as a whole, as a summary would."""
    view = grid.text
    present = grid.source.stem_counts > 0
    masses = np.add.reduceat(view.weights, view.bounds[:-1])
    shared = np.add.reduceat(view.weights * present[view.stems], view.bounds[:-1])
    usual = shared.sum() / masses.sum()
    excess = shared - masses * np.float32(min(0.6, usual + 0.25 * (1 - usual)))
    first, last = best_interval(excess)
    if last - first < 2:
        return np.empty((0, 4), np.int64)
    partners = likeness[first:last].argmax(axis=1)
    boxes = [(first, last, partners.min(), partners.max() + 1)]
    if likeness.shape[1] <= _LONGEST_WHOLE_SOURCE:
        boxes.append((first, last, 0, likeness.shape[1]))
    return np.array(boxes, np.int64)


@kernel
def best_interval(gains: NDArray[np.float32]) -> tuple[int, int]:
    """The non-empty interval with the largest sum."""
    best, best_first, best_last = -np.inf, 0, 1
    total, first = 0.0, 0
    for place in range(len(gains)):
        if total <= 0:
            total, first = 0.0, place
        total += gains[place]
        if total > best:
            best, best_first, best_last = total, first, place + 1
    return best_first, best_last


@kernel
def _seeds(likeness: NDArray[np.float32]) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    """Each sentence's best partner, in the text's order, with how far it stands out."""
    height, width = likeness.shape
    row_means, column_means = np.zeros(height), np.zeros(width)
    for row in range(height):
        for column in range(width):
            row_means[row] += likeness[row, column] / (width + 4)
            column_means[column] += likeness[row, column] / (height + 4)
    excess = np.zeros((height + 2, width + 2), np.float32)
    for row in range(height):
        for column in range(width):
            usual = (row_means[row] + column_means[column]) / 2
            excess[row + 1, column + 1] = likeness[row, column] - usual
    strength = np.empty((height, width), np.float32)
    row_best, column_best = np.zeros(height, np.int32), np.zeros(width, np.int32)
    for row in range(height):
        for column in range(width):
            # Likeness along the diagonal supports a seed, but at most doubles it.
            own = excess[row + 1, column + 1]
            support = max(excess[row, column], 0) + max(excess[row + 2, column + 2], 0)
            strength[row, column] = 0.85 * own + min(0.35 * support, 0.85 * own)
            if strength[row, column] > strength[row, row_best[row]]:
                row_best[row] = column
            if strength[row, column] > strength[column_best[column], column]:
                column_best[column] = row
    seeds = np.empty((height + width, 2), np.int32)
    strengths = np.empty(height + width, np.float32)
    count = 0
    for row in range(height):
        for column in range(width):
            if row_best[row] == column or column_best[column] == row:
                seeds[count, 0], seeds[count, 1] = row, column
                strengths[count] = strength[row, column]
                count += 1
    return seeds[:count], strengths[:count]


@kernel
def _clusters(
    seeds: NDArray[np.int32], strengths: NDArray[np.float32], gap: int
) -> tuple[Boxes, NDArray[np.float32]]:
    roots = link_neighbours(seeds, gap, gap)
    boxes = np.empty((len(seeds), 4), np.int64)
    masses = np.zeros(len(seeds), np.float32)
    count = 0
    for seed in range(len(seeds)):
        row, column = seeds[seed, 0], seeds[seed, 1]
        box = boxes[roots[seed]]
        if roots[seed] == count:
            count += 1
            box[0], box[2], box[3] = row, column, column + 1
        box[1], box[2], box[3] = row + 1, min(box[2], column), max(box[3], column + 1)
        masses[roots[seed]] += strengths[seed]
    return boxes[:count], masses[:count]


@kernel
def link_neighbours(points: NDArray[np.int32], row_gap: int, column_gap: int) -> NDArray[np.int64]:
    """Numbers, in order of appearance, the connected groups of points that are sorted by row."""
    parents = np.arange(len(points))
    for point in range(len(points)):
        other = point - 1
        while other >= 0 and points[point, 0] - points[other, 0] <= row_gap:
            if abs(points[point, 1] - points[other, 1]) <= column_gap:
                mine, theirs = parents[point], other
                while parents[theirs] != theirs:
                    theirs = parents[theirs]
                root = min(mine, theirs)
                parents[mine] = parents[theirs] = parents[point] = parents[other] = root
            other -= 1
    groups = np.empty(len(points), np.int64)
    count = 0
    for point in range(len(points)):
        if parents[point] == point:
            groups[point] = count
            count += 1
        else:
            groups[point] = groups[parents[point]]
    return groups
