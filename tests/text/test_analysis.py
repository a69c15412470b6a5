import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plagscope.text.analysis import analyse
from plagscope.text.language import language_of, language_stretches
from plagscope.text.sentences import LONGEST_SENTENCE

awkward = st.text(st.characters() | st.sampled_from("ab .,\n\u200b\u0301猫が。𝒜"), max_size=300)


def spellings(text):
    analysed = analyse(text)
    return [text[start:end] for start, end in zip(analysed.starts, analysed.ends, strict=True)]


@given(awkward)
def test_every_word_slices_out_of_the_original_as_itself(text):
    analysed = analyse(text)
    assert all(end <= start for end, start in zip(analysed.ends, analysed.starts[1:], strict=False))
    for spelling, word in zip(spellings(text), analysed.words, strict=True):
        assert analyse(spelling).words[0] == word


@given(awkward)
def test_sentences_share_out_the_words(text):
    bounds = analyse(text).sentence_bounds.tolist()
    assert (bounds[0], bounds[-1]) == (0, len(analyse(text)))
    assert all(0 < last - first <= LONGEST_SENTENCE for first, last in pairwise(bounds))


@pytest.mark.parametrize(
    "text",
    [
        "Der Bär läuft über die Straße, ganz allein.",
        "Вчера вечером мы видели новый мост через реку.",
        "Η θάλασσα ήταν ήσυχη και ο ουρανός καθαρός.",
        "Dün ılık bir rüzgâr esti.",
        "昨日は図書館で本を読んだ。がっこうはやすみだった。",
        "오늘은 날씨가 맑고 따뜻하다.",
    ],
)
@pytest.mark.parametrize(
    "change",
    [
        str.upper,
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace(" ", "\r\n").replace("は", "は\n"),
        lambda text: text.replace(",", " –").replace(".", "").replace("。", ""),
        "\u200b".join,
    ],
)
def test_the_form_of_a_text_does_not_change_its_words(text, change):
    assert analyse(change(text)).words.tolist() == analyse(text).words.tolist()


def test_look_alike_letters_are_seen_through():
    plain = "A cop said: Peace is THE exception"
    disguised = plain.translate(str.maketrans("AacopePTHEx", "АасорeРТНЕх"))
    assert disguised != plain
    assert analyse(disguised).words.tolist() == analyse(plain).words.tolist()


def test_different_words_stay_different_and_inflections_share_a_stem():
    analysed = analyse("connect connected harbour")
    assert len(set(analysed.words)) == 3
    assert analysed.stems[0] == analysed.stems[1] != analysed.stems[2]


def test_each_chinese_character_is_a_word():
    assert spellings("猫有9条命, they say") == ["猫", "有", "9", "条", "命", "they", "say"]


def test_an_abbreviation_ends_no_sentence():
    text = "We met Dr. Lark at 9.30 today. She had walked there."
    assert analyse(text).sentence_bounds.tolist() == [0, 8, 12]


def test_a_change_of_language_is_found_at_its_sentence():
    english = "The ferry leaves at noon and comes back when the tide has turned. " * 3
    german = "Die Fähre legt mittags ab und kommt zurück, wenn die Flut vorüber ist. " * 3
    assert language_stretches(analyse(english + german)) == [("en", 0, 39), ("de", 39, 78)]
    assert (language_of(german), language_of("Hello there")) == ("de", None)
