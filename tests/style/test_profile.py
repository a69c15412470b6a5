import textwrap

import pytest

from plagscope import style
from plagscope.api.style import style_of
from plagscope.model import Document, Span
from plagscope.style.detector import MODELS


def profile(text, ignore=()):
    return style.profile(Document("essay.txt", text), ignore)


def test_an_insertion_is_one_passage_with_its_own_bounds(mixed, case):
    assert [passage.span for passage in profile(mixed).passages] == [case]


def test_several_short_insertions_are_found_apart(essay, insertion):
    first, _, second = insertion.partition(". ")
    places = [essay.index(". ", len(essay) * part // 3) + 2 for part in (1, 2)]
    head, middle, tail = essay[: places[0]], essay[slice(*places)], essay[places[1] :]
    text = f"{head}{first}. {middle}{second} {tail}"
    assert [text[slice(*one.span)] for one in profile(text).passages] == [f"{first}.", second]


def test_a_text_in_one_voice_is_judged_and_not_flagged(essay):
    found = profile(essay)
    assert (found.not_judged, found.passages) == (None, ())
    assert found.curve


def test_the_curve_runs_along_the_text_and_peaks_in_the_insertion(mixed, case):
    offsets, heights = zip(*profile(mixed).curve, strict=True)
    assert list(offsets) == sorted(set(offsets))
    assert 0 <= min(heights) < 0.2 < 0.8 < max(heights) <= 1
    assert case.start <= offsets[heights.index(max(heights))] < case.end


def test_habits_give_counts_that_a_reader_can_repeat(mixed, insertion):
    (passage,) = profile(mixed).passages
    words = "".join(letter if letter.isalpha() else " " for letter in insertion).split()
    rate = 100 * sum(len(word) >= 9 for word in words) / len(words)
    assert len(passage.habits) in (2, 3)
    assert passage.habits[0].startswith(f"More long words: {rate:.1f} per 100 words, against 0.")


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: " ".join(text.split()),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: textwrap.fill(text, 40, break_on_hyphens=False),
        lambda text: text.replace(". ", ".\n\n\t"),
        lambda text: text.replace("'", "’"),
    ],
)
def test_layout_and_curly_quotes_change_nothing(mixed, resave):
    clean, resaved = profile(mixed), profile(resave(mixed))
    assert [height for _, height in resaved.curve] == [height for _, height in clean.curve]
    assert [(one.score, one.habits) for one in resaved.passages] == [
        (one.score, one.habits) for one in clean.passages
    ]


def test_a_text_judged_in_parts_keeps_its_offsets(monkeypatch, essay, mixed, case):
    monkeypatch.setattr("plagscope.style.passages._MOST_WORDS_AT_ONCE", 600)
    shift = len(essay)
    found = profile(essay + mixed)
    assert [one.span for one in found.passages] == [Span(case.start + shift, case.end + shift)]
    offsets = [offset for offset, _ in found.curve]
    assert offsets == sorted(set(offsets))


def test_an_ignored_passage_is_not_flagged(mixed, case):
    found = profile(mixed, [case])
    assert (found.not_judged, found.passages) == (None, ())


def test_a_flag_goes_around_what_is_ignored_inside_it(mixed, case):
    hole = Span(mixed.index("(typically"), mixed.index(" indicate"))
    assert [passage.span for passage in profile(mixed, [hole]).passages] == [
        Span(case.start, hole.start - 1),
        Span(hole.end + 1, case.end),
    ]


def test_a_quotation_is_not_flagged(mixed, insertion):
    assert style_of(mixed).passages
    assert not style_of(mixed.replace(insertion, f"“{insertion}”")).passages


@pytest.mark.parametrize("text", ["", " \n", "?!", "One short line. " * 20, "word " * 199])
def test_a_short_text_says_so(text):
    found = profile(text)
    assert "too short" in found.not_judged
    assert (found.curve, found.passages) == ((), ())


def test_a_text_that_is_mostly_ignored_says_why_it_is_short(mixed):
    assert "apart from quoted" in profile(mixed, [Span(100, len(mixed) + 50)]).not_judged


@pytest.mark.parametrize(
    "sentence",
    [
        "Im Frühling war der Garten so nass, dass wir die Kartoffeln erst im Mai setzen konnten. ",
        "In de lente was de tuin zo nat dat de aardappelen pas in mei de grond in konden. ",
        "En primavera el huerto estaba tan mojado que no pudimos plantar las patatas a tiempo. ",
        "Весной в огороде было так сыро, что картошку мы посадили только в мае. ",
        "春天菜园太湿了，我们到五月才种土豆。",
        "12.5 17.25 300 41. ",
    ],
)
def test_other_languages_and_tables_say_so(sentence):
    assert "not mainly English" in profile(sentence * 60).not_judged


@pytest.mark.parametrize(
    "text",
    ["the cat sat on it " * 2000, "It is so. " * 3000, "... 'It is \ud800 so -- İ a. " * 200],
    ids=["no marks", "one sentence repeated", "stray marks"],
)
def test_degenerate_texts_get_a_valid_profile(text):
    found = profile(text)
    assert found.not_judged is None
    assert 0 < len(found.curve) <= 400
    assert all(0 <= offset < len(text) and 0 <= height <= 1 for offset, height in found.curve)


def test_the_shipped_model_is_small():
    assert 0 < sum(path.stat().st_size for path in MODELS.iterdir()) < 2_000_000


def test_each_part_of_a_cut_passage_has_figures_of_its_own(mixed, case):
    middle = mixed.index(" ", (case.start + case.end) // 2)
    quoted = Span(middle, mixed.index(" ", middle + 30))
    found = profile(mixed, [quoted])
    assert (len(found.passages), found.skipped) == (2, (quoted,))
    for passage in found.passages:
        words = "".join(c if c.isalpha() else " " for c in mixed[slice(*passage.span)]).split()
        rate = 100 * sum(len(word) >= 9 for word in words) / len(words)
        assert any(f"long words: {rate:.1f} per" in habit for habit in passage.habits)
