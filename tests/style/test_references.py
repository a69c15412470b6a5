from collections import Counter

import numpy as np
import pytest

from plagscope.model import Span
from plagscope.pan.reference import everything, stamatatos


def test_the_curve_is_the_normalised_distance_of_each_window():
    trigrams = np.random.default_rng(0).zipf(1.3, 28_000).clip(max=3000).astype(np.int32)
    whole = Counter(trigrams.tolist())
    expected = []
    for first in range(0, len(trigrams) - 999, 200):
        window = Counter(trigrams[first : first + 1000].tolist())
        shares = [(count / 1000, whole[gram] / len(trigrams)) for gram, count in window.items()]
        expected.append(sum((2 * (a - b) / (a + b)) ** 2 for a, b in shares) / (4 * len(window)))
    assert stamatatos.style_change(trigrams) == pytest.approx(expected, rel=1e-4)


def test_stamatatos_finds_an_odd_stretch_and_passes_a_uniform_text(essay, insertion):
    assert stamatatos.detect(essay * 8) == []
    (found,) = stamatatos.detect(essay * 4 + insertion + essay * 4)
    assert found.start <= 4 * len(essay) < 4 * len(essay) + len(insertion) <= found.end
    assert found.length < 3000


@pytest.mark.parametrize("text", ["", "ab", "1234 " * 1000, "a1234567890" * 1000])
def test_stamatatos_passes_over_what_is_not_prose(text):
    assert stamatatos.detect(text) == []


def test_everything_reports_a_text_once():
    assert everything.detect("Some text.") == [Span(0, 10)]
    assert everything.detect("") == []
