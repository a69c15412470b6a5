"""Proposals against plain NumPy."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from plagscope.align.grid import to_sentences
from plagscope.align.propose import best_interval, link_neighbours, propose
from plagscope.align.runs import shared_runs
from tests.align.cases import case, plain


def intervals_by_sum(gains):
    return {ends: sum(gains[slice(*ends)]) for ends in combinations(range(len(gains) + 1), 2)}


def groups_of(points, gaps):
    """Connected groups, by the closure of the table of neighbours."""
    linked = (abs(points[:, None] - points) <= gaps).all(axis=2)
    for point in range(len(points)):
        linked |= linked[:, [point]] & linked[point]
    return np.unique([row.argmax() for row in linked], return_inverse=True)[1]


def clusters(likeness):
    height, width = likeness.shape
    usual = likeness.sum(axis=1)[:, None] / (width + 4) + likeness.sum(axis=0) / (height + 4)
    excess = likeness - usual / 2
    padded = np.pad(excess.clip(0), 1)
    support = padded[:-2, :-2] + padded[2:, 2:]
    strength = 0.85 * excess + np.minimum(0.35 * support, 0.85 * excess)
    is_best = (strength == strength.max(axis=0)) | (strength == strength.max(axis=1)[:, None])
    for least, gap in ((0.30, 2), (0.16, 1), (0.19, 5)):
        points = np.argwhere(is_best & (strength > least))
        groups, found = groups_of(points, gap), []
        for group in set(groups.tolist()):
            rows, columns = points[groups == group].T
            box = [rows.min(), rows.max() + 1, columns.min(), columns.max() + 1]
            found.append(((strength[rows, columns] - least / 2).sum(), box))
        for rank, (mass, box) in enumerate(sorted(found, reverse=True)):
            if mass > (0.3 if rank < 4 + height // 25 else 0.5):
                yield box


def condensed(text, source, likeness):
    shared = text.weights * [stem in source.stems for stem in text.stems]
    usual = shared.sum() / text.weights.sum()
    excess = shared - text.weights * min(0.6, usual + (1 - usual) / 4)
    sums = intervals_by_sum([excess[words].sum() for words in text.sentences])
    first, last = max(sums, key=sums.get)
    if last - first > 1:
        partners = likeness[first:last].argmax(axis=1)
        yield [first, last, partners.min(), partners.max() + 1]
        yield [first, last, 0, len(source.sentences)]


@pytest.mark.parametrize("seed", range(30))
def test_proposals_are_the_clusters_the_long_runs_and_the_most_condensed_stretch(seed):
    (texts, _, grid), (text, source) = case(seed), plain(seed)
    runs = shared_runs(texts[0].words, texts[1].words)
    likeness = 0.65 * text.overlap + 0.35 * text.cosine
    long = to_sentences(grid, runs[runs[:, 1] - runs[:, 0] >= 8]).tolist()
    expected = [*clusters(likeness), *long, *condensed(text, source, likeness)]
    assert set(map(tuple, propose(grid, runs).tolist())) == set(map(tuple, expected))


@given(st.lists(st.integers(-9, 9), min_size=1, max_size=12))
def test_the_best_interval_has_the_largest_sum_of_all(gains):
    sums = intervals_by_sum(gains)
    assert sums[best_interval(np.array(gains, np.float32))] == max(sums.values())


@given(
    st.lists(st.tuples(st.integers(0, 9), st.integers(0, 30)), max_size=40),
    st.tuples(st.integers(0, 4), st.integers(0, 5)),
)
def test_neighbours_are_linked_into_connected_groups(points, gaps):
    points = np.array(sorted(points, key=lambda point: point[0]), np.int32).reshape(-1, 2)
    assert link_neighbours(points, *gaps).tolist() == groups_of(points, gaps).tolist()
