import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from plagscope.text import language

langid = pytest.importorskip("py3langid.langid", reason="needs the development tools")

LETTERS = ["abcdefghilmnoprstu", "äéñçøłşaeinrst", "авдеилмнорстя", "αεηικνοστ", "النمويةرت"]


@pytest.fixture(scope="module")
def original():
    return langid.LanguageIdentifier.from_model_file(langid.MODEL_FILE)


@given(st.one_of(st.text(letters, min_size=1, max_size=20) for letters in LETTERS))
def test_the_tables_doubt_a_word_as_the_model_that_they_come_from_does(original, word):
    kept = [len(name) == 2 for name in original.nb_classes]
    state, scores = 0, np.zeros(len(kept))
    for byte in f" {word} ".encode():
        state = original.tk_nextmove[256 * original.tk_row[state] + byte]
        if original.tk_output[state] >= 0:
            scores += original.nb_ptc[original.tk_output[state]]
    expected = np.minimum(scores[kept].max() - scores[kept], 12)
    assert language._doubts([word])[0] == pytest.approx(expected, abs=0.99)
