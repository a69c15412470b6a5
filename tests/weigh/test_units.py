import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from plagscope.text.analysis import analyse
from plagscope.weigh.units import unit_bounds
from tests.check.prose import PASSAGES

texts = st.lists(st.sampled_from(["word ", "word ", "other ", "more, ", "end. "]), max_size=300)


@given(texts, st.randoms(use_true_random=False))
def test_units_cover_the_words_that_are_left_and_keep_their_offsets(pieces, random):
    whole = analyse("".join(pieces))
    dropped = np.array([random.random() < 0.2 for _ in range(len(whole))], np.bool_)
    text = whole.without(dropped)
    bounds = unit_bounds(text)
    assert text.starts.tolist() == whole.starts[~dropped].tolist()
    assert (bounds[0], bounds[-1]) == (0, len(text))
    assert all(0 < size <= 36 for size in np.diff(bounds))


def test_a_disguised_sentence_means_the_same_to_the_encoder(engine):
    reader = engine.weigher(english=True).reader
    disguised = PASSAGES[0].replace("e", "\u0435\u200b").replace(" ", "\r\n")
    plain, hidden = (reader.read(analyse(text)).vectors for text in (PASSAGES[0], disguised))
    assert np.array_equal(plain, hidden)
