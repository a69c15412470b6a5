from plagscope.check.common_wording import common_wording
from plagscope.model import Document
from plagscope.runtime.executors import InProcess
from tests.check.prose import filler

PLEDGE = "I confirm that I, {}, wrote this essay alone and have cited every source that I used"


def common(texts, authors=None):
    authors = authors or [None] * len(texts)
    documents = [Document("a", text, author) for text, author in zip(texts, authors, strict=True)]
    return [
        [text[start:end] for start, end in spans]
        for text, spans in zip(texts, common_wording(documents, InProcess()), strict=True)
    ]


def essay(seed, *shared):
    parts = [f"{filler(f'{seed} {n}', 70)}. {part}." for n, part in enumerate(shared)]
    return " ".join([*parts, filler(seed, 70)])


def a_class(size, holders, shared):
    return [essay(n, shared) if n < holders else essay(n) for n in range(size)]


def test_wording_of_more_than_half_of_a_large_class_is_common():
    pledge = PLEDGE.format("the author")
    assert common(a_class(20, 11, pledge)) == [[pledge]] * 11 + [[]] * 9
    assert not any(common(a_class(20, 10, pledge)))


def test_a_name_filled_in_does_not_break_it():
    pledges = [f"In signing, {PLEDGE.format(f'Student{n} Name{n}')}" for n in range(12)]
    found = common([essay(n, pledge) for n, pledge in enumerate(pledges)])
    assert found == [[pledge] for pledge in pledges]


def test_a_small_class_has_none():
    assert not any(common(a_class(9, 9, filler("shared", 70))))


def test_an_author_counts_once_however_many_files_they_hand_in():
    authors = ["Ann"] * 15 + [f"Student {n}" for n in range(10)]
    assert not any(common(a_class(25, 15, filler("shared", 70)), authors))


def test_a_long_passage_is_not_common_wording():
    assert not any(common(a_class(12, 12, filler("shared", 140))))


def test_nor_is_a_long_passage_cut_into_short_ones():
    pieces = [filler(f"shared {n}", 56) for n in range(7)]
    assert not any(common([essay(n, *pieces) for n in range(12)]))


def test_identical_answers_are_not_common_wording_however_short():
    assert not any(common([filler("answer", 28)] * 200))


def test_a_brief_answer_under_the_usual_pledge_still_has_it_excluded():
    pledge = PLEDGE.format("the author")
    assert common([*a_class(12, 12, pledge), f"{pledge}. No idea, sorry."])[-1] == [pledge]
