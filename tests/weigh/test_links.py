"""Which pairs of units become links, given their odds."""

from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from plagscope.align.passages import Passage
from plagscope.learned.vectors import shipped_vectors
from plagscope.text.analysis import analyse
from plagscope.weigh.links import Stretch, matched
from plagscope.weigh.units import Embedder
from tests.check.prose import PASSAGES

TEXT = analyse(" ".join(PASSAGES[:2]))


def links(source, log_odds, cuts=()):
    source = analyse(" ".join(source))
    forest = SimpleNamespace(predict=lambda rows: np.full(len(rows), log_odds))
    stretch = Stretch(TEXT, source, Passage(0, len(TEXT), 0, len(source), 0), (cuts, ()))
    return stretch.with_copied(stretch.reworded(Embedder(shipped_vectors()), forest, False))


def test_no_link_is_forced():
    assert links(PASSAGES[2:4], 0) == []
    assert links(PASSAGES[2:4], 5) != []


def test_a_copy_is_linked_whatever_the_forest_says_and_its_neighbours_are_not():
    found = links([PASSAGES[0], PASSAGES[2]], -5)
    assert sum(link.last - link.first for link in found) == len(analyse(PASSAGES[0]))


def test_a_few_words_left_beside_a_cut_are_not_linked_by_their_meaning():
    assert min(link.first for link in links(PASSAGES[2:4], 5, cuts=[3])) >= 3


@pytest.mark.parametrize(
    ("likely", "boxes"),
    [
        ([(3, 0, 0), (2, 0, 1)], [(0, 1, 0, 2)]),
        ([(3, 0, 0), (2, 1, 0)], [(0, 2, 0, 1)]),
        ([(3, 0, 0), (2, 0, 2)], [(0, 1, 0, 1)]),
        ([(3, 0, 0), (4, 1, 1), (2, 0, 1)], [(1, 2, 1, 2), (0, 1, 0, 1)]),
        ([(9 - column, 0, column) for column in range(5)], [(0, 1, 0, 3)]),
    ],
)
def test_a_unit_joins_only_its_neighbours_link(likely, boxes):
    assert [link[:4] for link in matched(likely)] == boxes


@given(st.lists(st.tuples(st.floats(0, 9), st.integers(0, 7), st.integers(0, 7))))
def test_no_unit_of_either_side_is_in_two_links(likely):
    found = matched(likely)
    for units in ([range(*p[:2]) for p in found], [range(*p[2:4]) for p in found]):
        assert sum(map(len, units)) == len(set().union(*units))
