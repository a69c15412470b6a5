import re
from difflib import SequenceMatcher

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plagscope.generate.obfuscators import random_operations, shuffle_by_tag, vary_words
from plagscope.generate.tagger import load_tagger
from plagscope.generate.wordnet import load_wordnet
from plagscope.model import PlagscopeError

TEXT = (
    "An old farmer carried the heavy baskets to Bristol, and his children were singing loudly. "
    "They can't find a quiet garden. Horses jump when the dog barks at bigger animals!"
)
strengths = st.floats(0, 1)
seeds = st.integers(0, 2**32)


def words(text):
    return re.findall(r"[^\W\d_]+", text)


def frame(text):
    return re.sub(r"[^\W\d_]+", "w", text)


@given(st.text("ab. \n", max_size=60), strengths, seeds)
def test_random_operations_use_only_the_texts_words_and_keep_its_ends(text, strength, seed):
    before, after = text.split(), random_operations(text, strength, seed).split()
    assert set(after) <= set(before)
    assert (after[:1], after[-1:]) == (before[:1], before[-1:])


def test_random_operations_shuffle_remove_and_repeat():
    numbers = [int(word) for word in random_operations(" ".join(map(str, range(300))), 0.5).split()]
    once = [number for number in numbers if numbers.count(number) == 1]
    assert once != sorted(once)
    assert len(set(numbers)) < 300
    assert len(once) < len(numbers)


@settings(max_examples=25)
@given(strengths, seeds)
def test_shuffling_keeps_the_words_and_the_sequence_of_tags(tagger, strength, seed):
    result = shuffle_by_tag(TEXT, strength, seed, tagger)
    assert sorted(words(result.lower())) == sorted(words(TEXT.lower()))
    assert frame(result) == frame(TEXT)
    tag_of = {token.text.lower(): token.tag for token in tagger.tokens(TEXT)}
    tags = [[tag_of.get(word, word) for word in words(text.lower())] for text in (TEXT, result)]
    assert tags[0] == tags[1]


@settings(max_examples=25)
@given(strengths, seeds)
def test_variation_puts_only_related_words_of_the_same_form(tagger, wordnet, strength, seed):
    from lemminflect import getInflection

    result = vary_words(TEXT, strength, seed, tagger, wordnet)
    assert frame(result) == frame(TEXT)
    tokens = {token.text: token for token in tagger.tokens(TEXT)}
    for old, new in zip(words(TEXT), words(result), strict=True):
        if old == new or {old.lower(), new.lower()} == {"a", "an"}:
            continue
        tag = tokens[old].tag
        part = {"N": "noun", "V": "verb", "J": "adj", "R": "adv"}[tag[0]]
        relations = wordnet.related(tokens[old].lemma.lower(), part)
        forms = {f for some in relations.values() for w in some for f in getInflection(w, tag)}
        assert new.lower() in forms
        assert new[0].isupper() == old[0].isupper()


def test_variation_inflects_and_mends_the_article(tagger, wordnet):
    results = {
        vary_words("She bought a cheap car.", 1, seed, tagger, wordnet) for seed in range(60)
    }
    assert {"purchased", "sold"} <= {result.split()[1] for result in results}
    assert any("an expensive" in result for result in results)
    assert not any(re.search(r" a [aeio]| an [^aeiouh]", result) for result in results)


def test_wordnet_gives_all_four_relations(wordnet):
    related = wordnet.related("buy", "verb")
    assert "purchase" in related["synonym"]
    assert related["antonym"] == ["sell"]
    assert "acquire" in related["hypernym"]
    assert "subscribe" in related["hyponym"]
    assert wordnet.related("buy", "adv") == {}


@pytest.mark.parametrize("method", ["random", "semantic", "pos"])
def test_more_strength_leaves_less_of_the_text(method, tagger, wordnet, sentences):
    text = " ".join(sentences(1, 30))
    obfuscate = {
        "random": random_operations,
        "semantic": lambda *given: vary_words(*given, tagger=tagger, wordnet=wordnet),
        "pos": lambda *given: shuffle_by_tag(*given, tagger=tagger),
    }[method]
    left = [
        SequenceMatcher(None, text.split(), obfuscate(text, strength).split(), False).ratio()
        for strength in (0, 0.2, 0.5, 1)
    ]
    assert 1 == left[0] > left[1] > left[2] > left[3]
    with pytest.raises(PlagscopeError, match="between 0 and 1"):
        obfuscate(text, 1.5)


def test_a_missing_tool_is_named_with_its_install_command(tmp_path):
    with pytest.raises(PlagscopeError, match="apt-get install wordnet-base"):
        load_wordnet(tmp_path)
    with pytest.raises(PlagscopeError, match=r"spacy download|pip install"):
        load_tagger(tmp_path)
