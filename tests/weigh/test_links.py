"""How sure the forest must be before a reworded sentence is linked."""

from types import SimpleNamespace

import numpy as np
import pytest

from plagscope.align.passages import Passage
from plagscope.learned.vectors import shipped_vectors
from plagscope.text.analysis import analyse
from plagscope.weigh.links import Stretch
from plagscope.weigh.units import Reader
from tests.check.prose import PASSAGES

TEXT = analyse(" ".join(PASSAGES[:2]))


def linked_words(source, log_odds, cuts=()):
    source = analyse(" ".join(source))
    forest = SimpleNamespace(predict=lambda rows: np.full(len(rows), log_odds))
    stretch = Stretch(TEXT, source, Passage(0, len(TEXT), 0, len(source), 0), cuts)
    links = stretch.links(Reader(shipped_vectors()), forest, translated=False)
    return sum(link.last - link.first for link in links)


@pytest.mark.parametrize(
    ("paragraphs", "log_odds", "is_linked"), [(2, 1, True), (12, 1, False), (12, 2, True)]
)
def test_a_far_longer_source_needs_surer_links(paragraphs, log_odds, is_linked):
    assert (linked_words(PASSAGES[2:][:paragraphs], log_odds) == len(TEXT)) == is_linked


def test_a_few_words_left_beside_a_cut_are_not_linked_by_their_meaning():
    assert linked_words(PASSAGES[2:4], 5, cuts=[6]) == len(TEXT) - 6
