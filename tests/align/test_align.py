import random
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plagscope.align import align
from plagscope.align.runs import SHORTEST_RUN, shared_runs
from plagscope.text.analysis import analyse
from tests.check.prose import PASSAGES, essay, filler

ORIGINAL = (
    "The lighthouse was built in 1871 after two coal ships ran aground on the reef within a month. "
    "Its keepers lived on the rock for six weeks at a time and were supplied by a rowing boat. "
    "When the lamp was automated, the last keeper refused to leave until his pension was "
    "confirmed. Today the tower houses a weather station and a colony of nesting gulls."
)
REWORDED = (
    "Two coal ships were wrecked on the reef in a single month, and so the lighthouse went up in "
    "1871. A rowing boat brought supplies to the keepers, who spent six weeks at a stretch on the "
    "rock. After automation, the final keeper would not go before he had confirmation of his "
    "pension. Nesting gulls and a weather station now occupy the tower."
)
SAME_TOPIC = (
    "Visitors often ask why a lighthouse is painted in stripes. By day a sailor cannot see the "
    "lamp, so each tower along a coast wears its own pattern. At night the rhythm of the flashes "
    "serves the same purpose, and charts print both."
)


def found(text, source):
    return [
        (match.kind, text[slice(*match.span)], source[slice(*match.source_span)])
        for match in align(analyse(text), analyse(source))
    ]


def test_a_copy_has_exact_word_boundaries_inside_a_sentence():
    copied = ORIGINAL[ORIGINAL.index("two coal") : ORIGINAL.index(" until")]
    text = essay(0, f"Apparently {copied} quietly, or so my uncle says.")
    assert found(text, essay(1, ORIGINAL)) == [("verbatim", copied, copied)]


@pytest.mark.parametrize("number", range(20))
def test_one_copied_sentence_is_found(number):
    sentence = max(PASSAGES[number].split(". "), key=len).rstrip(".") + "."
    assert found(essay(0, sentence), essay(1, PASSAGES[number])) == [
        ("verbatim", sentence, sentence)
    ]


def test_a_copy_is_found_whatever_its_case_punctuation_and_lines():
    copy = ORIGINAL.upper().replace(",", "").replace(".", "").replace(" ", "\r\n")
    assert found(essay(0, copy), essay(1, ORIGINAL)) == [("verbatim", copy, ORIGINAL)]


@pytest.mark.parametrize(
    ("own", "copied", "theirs"),
    [
        (
            "我周末喜欢去山里散步。那里的空气很新鲜。",
            "这座灯塔建于一八七一年，因为两艘运煤船在一个月内先后触礁。",
            "海边的小镇以渔业为生。居民每天清晨出海。",
        ),
        (
            "週末は山を歩くのが好きです。空気がきれいだからです。",
            "この灯台は、石炭船が二隻続けて座礁したあとに建てられました。",
            "海辺の町は漁業で暮らしている。人々は毎朝早く船を出す。",
        ),
    ],
)
def test_a_copy_is_found_in_a_script_without_spaces(own, copied, theirs):
    assert found(own + copied, copied + theirs) == [("verbatim", copied, copied)]


def test_two_long_copies_in_swapped_order_are_two_matches():
    other = " ".join(PASSAGES[:2])
    assert found(essay(0, ORIGINAL, other), essay(1, other, ORIGINAL)) == [
        ("verbatim", ORIGINAL, ORIGINAL),
        ("verbatim", other, other),
    ]


def test_a_rewording_is_one_match():
    assert found(essay(0, REWORDED), essay(1, ORIGINAL)) == [("paraphrase", REWORDED, ORIGINAL)]


def test_a_few_changed_words_make_an_edited_match():
    edited = ORIGINAL.replace("built", "erected").replace("refused", "declined")
    assert found(essay(0, edited), essay(1, ORIGINAL)) == [("edited", edited, ORIGINAL)]


def test_honest_writing_on_the_same_topic_is_no_match():
    assert found(essay(0, SAME_TOPIC), essay(1, ORIGINAL)) == []


def test_a_passage_is_found_between_long_texts():
    text = f"{filler(1, 9000)}. {ORIGINAL} {filler(2, 9000)}"
    source = f"{filler(3, 14000)}. {ORIGINAL} {filler(4, 3000)}"
    assert found(text, source) == [("verbatim", ORIGINAL, ORIGINAL)]


def test_a_long_copy_is_one_match():
    book = filler(5, 20_000)
    assert found(book, book) == [("verbatim", book, book)]


def test_a_sentence_repeated_on_both_sides_is_all_matched():
    text = "The keeper climbed the stairs and lit the lamp again. " * 3000
    assert sum(len(passage) for _, passage, _ in found(text, text)) > 0.99 * len(text)


@pytest.mark.parametrize("text", ["", " \n", "...", "word", "x" * 5000])
def test_a_text_with_next_to_no_words_matches_nothing(text):
    assert found(text, ORIGINAL) == found(ORIGINAL, text) == []


@settings(max_examples=40)
@given(st.integers(0, 10**6))
def test_matches_lie_within_the_texts_in_order_and_apart(seed):
    chance = random.Random(seed)
    words = " ".join(PASSAGES[:6]).split()

    def patchwork():
        starts = [chance.randrange(len(words)) for _ in range(6)]
        return " ".join(w for at in starts for w in words[at : at + chance.randint(1, 50)])

    text, source = f"{patchwork()} {ORIGINAL}", f"{ORIGINAL} {patchwork()}"
    matches = align(analyse(text), analyse(source))
    assert matches
    assert all(a.span.end <= b.span.start for a, b in pairwise(matches))
    for match in matches:
        assert 0 <= match.span.start < match.span.end <= len(text)
        assert 0 <= match.source_span.start < match.source_span.end <= len(source)
        assert 0.5 <= match.score <= 1


few_words = st.lists(st.integers(1, 3), max_size=40)


@given(few_words, few_words)
def test_runs_are_equal_on_both_sides_and_touch_every_shared_phrase(text, source):
    runs = shared_runs(np.array(text, np.uint64), np.array(source, np.uint64)).tolist()
    assert all(text[a:b] == source[c:d] and b - a >= SHORTEST_RUN for a, b, c, d in runs)
    phrases = [source[n : n + SHORTEST_RUN] for n in range(len(source) - SHORTEST_RUN + 1)]
    for start in range(len(text)):
        if text[start : start + SHORTEST_RUN] in phrases:
            assert any(a <= start < b for a, b, _, _ in runs)
