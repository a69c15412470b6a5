import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from plagscope.model import Span
from plagscope.pan.annotations import Annotation
from plagscope.pan.reference import grozea, kasprzak
from plagscope.pan.reference.ngrams import Matches, NgramHits, NgramIndex, character_ngrams
from plagscope.pan.reference.sections import split_at_gaps
from plagscope.runtime.executors import InProcess

both = pytest.mark.parametrize("detector", [grozea, kasprzak])


def words(count, seed):
    draw = random.Random(seed)
    return " ".join("".join(draw.choices("abcdéfghijkлм", k=6)) for _ in range(count))


def span_of(part, text):
    return Span(text.index(part), text.index(part) + len(part))


@both
def test_a_copy_is_found_whatever_its_case_and_layout(detector):
    passage = words(80, "passage")
    altered = passage.upper().replace(" ", ",\r\n")
    text, source = f"🌊 {words(99, 1)}x. {altered}", f"{words(50, 2)}y {passage}"
    ((span, source_span),) = detector.align(text, source)
    # A character n-gram may begin at the gap before the first word.
    assert text[span.start : span.end].lstrip(". ") == altered
    assert source[source_span.start : source_span.end].lstrip() == passage


@both
@pytest.mark.parametrize("text", ["", "...", "two words", words(300, "other")])
def test_nothing_is_found_in_unrelated_or_tiny_texts(detector, text):
    assert detector.align(text, words(300, 1)) == detector.align(words(300, 1), text) == []


@both
def test_one_word_repeated_does_not_pair_everything_with_everything(detector):
    text = words(30, 1) + " la" * 30_000
    assert detector.align(text, text) == [(Span(0, len(text)), Span(0, len(text)))]


@both
def test_the_source_is_picked_from_a_collection(detector, tmp_path):
    passage = words(80, "passage")
    texts = {f"{number}.txt": words(100, number) for number in range(60)}
    texts |= {"empty.txt": "", "origin.txt": passage, "excerpt.txt": passage[:350]}
    for name, text in {**texts, "essay.txt": passage}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    found = detector.detect([tmp_path / "essay.txt"], [tmp_path / n for n in texts], InProcess())
    whole = Span(0, len(passage))
    assert list(found) == [Annotation("essay.txt", whole, "origin.txt", whole)]


@pytest.mark.parametrize(("length", "sections"), [(23, 0), (24, 1)])
def test_kasprzak_needs_twenty_shared_five_grams(length, sections):
    passage = words(length, "passage")
    assert len(kasprzak.align(f"{passage} {words(9, 1)}", f"{words(9, 2)} {passage}")) == sections


@pytest.mark.parametrize(("inserted", "sections"), [(45, 1), (46, 2)])
def test_kasprzak_bridges_49_unmatched_five_grams_on_either_side(inserted, sections):
    first, second = words(30, 1), words(30, 2)
    texts = f"{first} {words(inserted, 3)} {second}", f"{first} {second}"
    assert len(kasprzak.align(*texts)) == len(kasprzak.align(*reversed(texts))) == sections


def test_grozea_joins_across_an_edit_but_not_to_a_stray_match_or_a_small_section():
    first, second, stray = words(25, 1), words(25, 2), words(3, 3)
    text = f"{first} {words(9, 4)} {second} {words(30, 5)} {stray}"
    source = f"{first} {words(9, 6)} {second} {words(30, 7)} {stray}"
    ((span, _),) = grozea.align(text, source)
    assert span.start == 0 and 0 <= span.end - span_of(second, text).end < 4
    assert grozea.align(first, source) == []


@given(st.text("abc", max_size=30), st.lists(st.text("abc", max_size=30), min_size=1, max_size=4))
def test_similarities_are_those_of_the_textbook_formulas(text, sources):
    def counts(string):
        return Counter(string[i : i + 3] for i in range(len(string) - 2))

    collection = NgramIndex(character_ngrams(source, 3) for source in sources)
    comparison = NgramHits(character_ngrams(text, 3), collection)
    for position, source in enumerate(sources):
        ours, theirs = counts(text), counts(source)
        norms = np.linalg.norm([*ours.values()]) * np.linalg.norm([*theirs.values()])
        cosine = sum(ours[gram] * theirs[gram] for gram in ours) / (norms or 1)
        assert comparison.cosine()[position] == pytest.approx(cosine)
        jaccard = len(ours & theirs) / (len(ours | theirs) or 1)
        assert comparison.jaccard()[position] == pytest.approx(jaccard)


def _split_slowly(rows):
    for side, step in enumerate([0, 4, 4]):
        rows = sorted(rows, key=lambda row: row[side])
        for cut in range(1, len(rows)):
            if rows[cut][side] - rows[cut - 1][side] > step:
                return _split_slowly(rows[:cut]) + _split_slowly(rows[cut:])
    is_enough = all(len({row[side] for row in rows}) >= 2 for side in (1, 2))
    return [sorted(rows)] if is_enough else []


@given(st.sets(st.tuples(st.integers(0, 1), st.integers(0, 30), st.integers(0, 30)), max_size=50))
def test_splitting_at_gaps_agrees_with_the_plain_recursion(rows):
    matches = Matches(*np.array(sorted(rows), np.int64).reshape(-1, 3).T)
    groups = [sorted(zip(*group, strict=True)) for group in split_at_gaps(matches, 4, 2)]
    assert sorted(groups) == sorted(_split_slowly(rows))
