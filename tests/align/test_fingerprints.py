import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from plagscope.align.fingerprints import build_postings, look_up

keys = st.lists(st.integers(0, 2**32 - 1) | st.sampled_from([0, 7, 2**31, 2**32 - 1]), max_size=200)


def entries(keys):
    return np.array([key << 32 | block for block, key in enumerate(keys)], np.uint64)


@given(keys, keys)
def test_a_look_up_finds_exactly_the_blocks_that_have_the_key(stored, asked):
    postings = build_postings([entries(stored)])
    for key, (first, count) in zip(asked, look_up([postings], entries(asked))[0], strict=True):
        blocks = [entry & 0xFFFFFFFF for entry in postings.entries[first : first + count].tolist()]
        assert blocks == [block for block, other in enumerate(stored) if other == key]
