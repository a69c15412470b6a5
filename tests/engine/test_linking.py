"""What links, written by hand, say of their stretch."""

import math

import pytest

from plagscope.engine.linking import borne_out
from plagscope.model import Alignment, Link, Span
from plagscope.text.analysis import analyse

TEXT = analyse("word " * 100)


def stretch(count, odds=2.0, kind="paraphrase"):
    """So many links of ten words."""
    links = tuple(Link(50 * n, 50 * n + 49, 50 * n, 50 * n + 49) for n in range(count))
    return Alignment(Span(0, 500), Span(0, 500), kind, 0.9, links, (odds,) * count)


@pytest.mark.parametrize(
    ("found", "scores"),
    [
        (stretch(0), []),
        (stretch(1), [0.6923]),
        (stretch(3), [0.9]),
        (stretch(6), [0.8182]),
        (stretch(1, math.inf), [0.9]),
        (stretch(6, kind="edited"), [0.9]),
    ],
)
def test_a_lone_sentence_or_half_a_text_must_be_surer_unless_it_is_copied(found, scores):
    assert [each.score for each in borne_out([found], TEXT, TEXT)] == scores


def test_turning_keeps_every_link_and_none_overlaps_another_of_its_alignment():
    links = Link(0, 10, 50, 60), Link(10, 20, 0, 10), Link(20, 30, 55, 65)
    layers = Alignment(Span(0, 30), Span(0, 65), "edited", 1, links, (1, 2, 3)).turned()
    assert [(each.links, each.link_odds) for each in layers] == [
        ((Link(0, 10, 10, 20), Link(50, 60, 0, 10)), (2, 1)),
        ((Link(55, 65, 20, 30),), (3,)),
    ]
