import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from plagscope.weigh.chains import best_chain, best_chains, concordance

GAP = 0.25
tables = arrays(
    np.float32,
    st.tuples(st.integers(1, 5), st.integers(1, 5)),
    elements=st.integers(-8, 8).map(lambda eighths: eighths / 8),
)


def best_path(gains):
    """Tries every path."""

    def onward(row, column):
        options = [0]
        for down, right in ((1, 1), (1, 0), (0, 1)):
            if row + down < len(gains) and column + right < gains.shape[1]:
                gain = gains[row + down, column + right]
                step = gain if down == right else max(-GAP, (gain - GAP) / 2)
                options.append(step + onward(row + down, column + right))
        return max(options)

    return max(0, *(gains[cell] + onward(*cell) for cell in np.ndindex(gains.shape)))


@given(tables)
def test_the_best_chain_is_the_best_of_all_paths_and_lies_in_its_box(gains):
    total, first, last, begin, stop = best_chain(gains, GAP)
    assert total == pytest.approx(best_path(gains))
    if total:
        assert best_path(gains[first:last, begin:stop]) == pytest.approx(total)


def test_moved_paragraphs_make_a_chain_each():
    gains = np.roll(np.eye(7, dtype=np.float32), 4, axis=1) - np.float32(0.5)
    assert best_chains(gains, GAP, 5) == [(2.0, 3, 7, 0, 4), (1.5, 0, 3, 4, 7)]


@given(st.lists(st.integers(0, 6), max_size=12))
def test_concordance_is_the_pairs_in_order_less_those_out_of_order(partners):
    partners = np.array(partners, np.intp)
    assert concordance(partners) == np.triu(np.sign(partners - partners[:, None])).sum()
