import random
import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plagscope import compare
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
        for match in compare(text, source).alignments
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
    matches = compare(text, source).alignments
    assert matches
    assert all(a.span.end <= b.span.start for a, b in pairwise(matches))
    for match in matches:
        assert 0 <= match.span.start < match.span.end <= len(text)
        assert 0 <= match.source_span.start < match.source_span.end <= len(source)
        assert 0.5 <= match.score <= 1
        assert match.links
        assert all(one.end <= other.start for one, other in pairwise(match.links))
        for link in match.links:
            assert match.span.start <= link.start < link.end <= match.span.end
            assert match.source_span.start <= link.source_start < link.source_end <= len(source)


def test_each_sentence_of_a_rewording_is_linked_to_the_one_it_renders():
    text, source = essay(0, REWORDED), essay(1, ORIGINAL)
    [match] = compare(text, source).alignments
    pairs = [(text[slice(*link.span)], source[slice(*link.source_span)]) for link in match.links]
    sentences = (re.findall(r"\S[^.]*\.", side) for side in (REWORDED, ORIGINAL))
    assert pairs == list(zip(*sentences, strict=True))


@pytest.mark.parametrize("passage", [ORIGINAL, REWORDED], ids=["copied", "reworded"])
def test_a_writers_own_sentence_inside_a_stretch_has_no_link(passage):
    own = "I would not last one weekend in such a lonely place myself."
    first, rest = passage.split(" rock", 1)
    sentence_end, rest = rest.split(". ", 1)
    text = essay(0, f"{first} rock{sentence_end}. {own} {rest}")
    linked = " ".join(
        text[slice(*link.span)]
        for match in compare(text, essay(1, ORIGINAL)).alignments
        for link in match.links
    )
    assert linked == passage


@pytest.mark.parametrize("number", range(0, 20, 2))
def test_twelve_words_in_a_row_are_found_inside_a_sentence(number):
    patch = " ".join(PASSAGES[number].split()[3:15]).strip(".,")
    text = essay(0, f"Whatever anyone tells you {patch} whenever Tuesday comes round.")
    [match] = compare(text, essay(1, PASSAGES[number])).alignments
    assert text[match.links[0].start : match.links[-1].end] == patch


@pytest.mark.parametrize(
    "shared",
    [
        "on the other hand it is important to note that there are many reasons why",
        "the purpose of this study was to investigate the effect of the",
        "and there is no way that we would have been able to do it without",
        "The Oxford Illustrated Companion to the Medieval History of Northern Europe and Asia",
    ],
)
def test_a_stock_phrase_or_a_title_is_no_match(shared):
    text = essay(0, f"Badgers dig, {shared} sandy banks collapse.")
    assert found(text, essay(1, f"Violins warp; {shared} varnish cracks.")) == []
