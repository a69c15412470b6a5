from types import SimpleNamespace

import pytest

from plagscope.align.aligner import Aligned
from plagscope.align.analysed import analysed
from plagscope.align.passages import Passage
from plagscope.engine import judging
from plagscope.text.analysis import analyse
from tests.check.prose import PASSAGES, filler

LOG_ODDS = (-3, -2, -1, 1, 2)
"""Of one passage each, after the doubt is taken off."""


@pytest.mark.parametrize(("doubt", "read", "kept"), [(0, [-2, -1, 1], 1), (2, [-1], 2)])
def test_among_many_sources_only_the_nearest_misses_are_read(monkeypatch, doubt, read, kept):
    passages = [
        Passage(100 * n, 100 * n + 20, 500 - 100 * n, 520 - 100 * n, log_odds + doubt)
        for n, log_odds in enumerate(LOG_ODDS)
    ]
    asked = []
    monkeypatch.setattr(judging, "near_miss_candidates", lambda *each: asked.append(each[2]))
    refusing = SimpleNamespace(
        embedder=SimpleNamespace(encoder=True), likely=lambda *_: [], can_tell=lambda *_: True
    )
    sides = analysed(" ".join(PASSAGES)), analyse(filler(1, 600))
    pair = judging.AlignedPair(*sides, Aligned(passages, []), doubt)
    found = pair.by_near_misses(lambda _: refusing)
    assert [passage.log_odds - doubt for passage in asked] == read
    assert len(found) == kept


@pytest.mark.parametrize(
    ("words", "in_pan", "in_a_check"), [(600, [0.9], [0.9]), (40_000, [], [0.5])]
)
def test_a_short_run_counts_in_an_essay_and_not_in_a_book_among_many_sources(
    words, in_pan, in_a_check
):
    text = analysed(filler(0, words))
    pair = judging.AlignedPair(text, text.words, Aligned([], [Passage(0, 12, 0, 12, 2.197)]), 2)
    assert [each.score for each in pair.by_near_misses(None)] == in_pan
    assert [each.score for each in pair.by_control([])] == in_a_check
