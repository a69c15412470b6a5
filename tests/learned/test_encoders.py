import numpy as np
import pytest

from plagscope.engine.language_groups import LanguageGroup
from plagscope.learned import encoder, known_vectors
from plagscope.learned.known_vectors import KnowingEncoder

SENTENCES = [
    "the dog sleeps in the garden while the children are at school.",
    "prices rose sharply last year.",
    "pes spí na zahradě, zatímco děti jsou ve škole.",
    "去年物价大幅上涨。",
]


class Counting:
    def __init__(self):
        self.asked = []

    def encode(self, sentences):
        self.asked += sentences
        return np.array([np.full(384, len(each)) for each in sentences], np.float32)


@pytest.mark.parametrize("group", [LanguageGroup.ENGLISH, LanguageGroup.MULTILINGUAL])
def test_a_vector_does_not_depend_on_its_batch(multilingual_engine, group):
    own = multilingual_engine.encoder_for(group)
    together = own.encode(SENTENCES)
    encoder._encode.cache_clear()
    assert np.array_equal(together, [own.encode([each])[0] for each in SENTENCES[::-1]][::-1])


def test_the_network_that_is_built_here_puts_a_sentence_beside_its_translation(multilingual_engine):
    vectors = multilingual_engine.encoder_for(LanguageGroup.MULTILINGUAL).encode(SENTENCES)
    cosines = vectors[:2] @ vectors[2:].T
    assert cosines.diagonal().min() > 0.85
    assert cosines[::-1].diagonal().max() < 0.2


def test_a_known_sentence_is_not_encoded_again_unless_by_another_encoder(tmp_path):
    inner = Counting()
    first = KnowingEncoder(inner, "one", None)
    vectors = first.encode(SENTENCES[:2]).astype(np.float16)
    known_vectors.save(tmp_path, {1: vectors[0]})
    file = known_vectors.save(tmp_path, dict(zip(first.keys(SENTENCES[:2]), vectors, strict=True)))
    assert list(tmp_path.iterdir()) == [file]
    inner.asked.clear()
    assert np.array_equal(KnowingEncoder(inner, "one", file).encode(SENTENCES[:3])[:2], vectors)
    KnowingEncoder(inner, "other", file).encode(SENTENCES[:1])
    assert inner.asked == [SENTENCES[2], SENTENCES[0]]
