import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from plagscope.learned.vectors import WordVectors
from plagscope.text.pieces import WORD_START, Pieces

COSTS = {WORD_START: 3.1, "a": 4.3, "b": 7.7, "ab": 9.2, f"{WORD_START}b": 8.5, "bba": 13.9}
TABLE = np.random.default_rng(0).integers(-127, 128, (4, 16), np.int8)


def splits(rest):
    """Every split into pieces, with its cost. Any character may also count as unknown."""
    if not rest:
        yield 0, []
    for end in range(1, len(rest) + 1):
        for cost, pieces in splits(rest[end:]) if end == 1 or rest[:end] in COSTS else ():
            if rest[:end] in COSTS:
                yield COSTS[rest[:end]] + cost, [rest[:end], *pieces]
            else:
                yield 16 + cost, pieces


@given(st.lists(st.text("abx", min_size=1, max_size=7), max_size=5))
def test_a_word_is_the_weighted_sum_of_its_cheapest_pieces_at_length_127(words):
    found = WordVectors(Pieces.from_costs(COSTS), TABLE).describe(words)
    for word, vector in zip(words, found, strict=True):
        _, pieces = min(splits(WORD_START + word))
        rows = TABLE.take([list(COSTS).index(piece) for piece in pieces], axis=0, mode="wrap")
        total = np.array([max(COSTS[piece] - 5, 0.5) for piece in pieces]) @ rows
        np.testing.assert_allclose(vector, 127 * total / np.linalg.norm(total), atol=0.501)
