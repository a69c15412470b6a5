import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from plagscope.align.runs import SHORTEST_RUN, shared_runs

few_words = st.lists(st.integers(1, 3), max_size=40)


@given(few_words, few_words)
def test_runs_are_equal_on_both_sides_and_touch_every_shared_phrase(text, source):
    runs = shared_runs(np.array(text, np.uint64), np.array(source, np.uint64)).tolist()
    assert all(text[a:b] == source[c:d] and b - a >= SHORTEST_RUN for a, b, c, d in runs)
    phrases = [source[n : n + SHORTEST_RUN] for n in range(len(source) - SHORTEST_RUN + 1)]
    for start in range(len(text)):
        if text[start : start + SHORTEST_RUN] in phrases:
            assert any(a <= start < b for a, b, _, _ in runs)
