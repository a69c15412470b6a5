"""The writers here are programs, each with its own liking for some words and marks."""

import re
from random import Random

import pytest

from plagscope import style
from plagscope.style.streams import FUNCTION_WORDS

SMALL_WORDS = [word for word in FUNCTION_WORDS.split() if len(word) > 1]
SUBJECTS = (
    "river bank flood stone bridge water boat valley rain field mill farmer",
    "market price wage worker trade profit tax factory goods money debt bank",
    "novel hero chapter reader plot scene author ending letter voice poem stage",
)
CLASS = 12


def written(writer, subject, words=600):
    taste, random = Random(writer), Random(f"{writer} {subject}")
    likings = [taste.lognormvariate(0, 0.7) / (5 + at % 20) for at in range(len(SMALL_WORDS))]
    commas, length = taste.uniform(0, 0.12), taste.randint(9, 24)
    text = []
    for _ in range(words // length):
        sentence = [
            (
                random.choices(SMALL_WORDS, likings)[0]
                if random.random() < 0.6
                else random.choice(SUBJECTS[subject].split())
            )
            + "," * (random.random() < commas)
            for _ in range(length)
        ]
        text.append(" ".join(sentence).rstrip(",").capitalize() + ".")
    return " ".join(text)


@pytest.fixture(scope="module")
def essays():
    return [written(writer, 2) for writer in range(CLASS)]


@pytest.fixture(scope="module")
def earlier():
    return [[written(writer, 0), written(writer, 1)] for writer in range(CLASS)]


def differing(voices):
    assert [voice.not_judged for voice in voices] == [None] * len(voices)
    return [at for at, voice in enumerate(voices) if voice.differs]


def test_own_essays_are_alike_and_say_how_much_there_was_to_go_on(essays, earlier):
    voices = style.voices(essays, earlier)
    assert differing(voices) == []
    first = voices[0]
    assert (first.earlier, first.other_authors, first.habits) == (2, CLASS - 1, ())
    assert first.words == len(essays[0].split())
    assert first.earlier_words == len(" ".join(earlier[0]).split())


@pytest.mark.parametrize("texts", [1, 2])
def test_a_strangers_essay_differs(essays, earlier, texts):
    swapped = [essays[0], essays[1], written(100, 2), *essays[3:]]
    voices = style.voices(swapped, [own[:texts] for own in earlier])
    assert differing(voices) == [2]
    assert voices[2].earlier == texts


def test_habits_hold_counts_that_a_reader_can_repeat(essays, earlier):
    stranger = written(100, 2).replace(" poem ", " poem; ")
    voice = style.voices([stranger, *essays[1:]], earlier)[0]
    (habit,) = (habit for habit in voice.habits if "semicolons" in habit)
    counts = re.search(r"\((\d+) in (\d+) words, against 0 in ([\d,]+)\)", habit).groups()
    assert counts == (str(stranger.count(";")), str(voice.words), f"{voice.earlier_words:,}")


def test_layout_changes_nothing(essays, earlier):
    swapped = [written(100, 2), *essays[1:]]
    resaved = [essay.replace(". ", ".\r\n\r\n\t") for essay in swapped]
    assert style.voices(resaved, earlier) == style.voices(swapped, earlier)


def test_an_author_without_earlier_work_has_no_voice(essays, earlier):
    assert style.voices(essays, [[], *earlier[1:]])[0] is None
    assert style.voices(essays[:2], [[], []]) == [None, None]
    assert style.voices([], []) == []


@pytest.mark.parametrize("size", [1, 3])
def test_a_small_class_needs_other_authors_work(essays, earlier, size):
    swapped = [written(100, 2), *essays[1:size]]
    for voice in style.voices(swapped, earlier[:size]):
        assert (voice.earlier, voice.differs) == (2, False)
        assert f"other authors, to show how unlike two writers usually are, and has {size - 1}" in (
            voice.not_judged
        )
    archive = [[written(writer, 0), written(writer, 1)] for writer in range(size, 40)]

    def judged(first):
        return differing(style.voices([first, *essays[1:size]], earlier[:size], archive))

    # With so little of a class, only some strangers stand out.
    assert judged(essays[0]) == []
    assert {tuple(judged(written(writer, 2))) for writer in range(100, 108)} - {()} == {(0,)}


@pytest.mark.parametrize(
    "text, reason",
    [
        ("", "too short"),
        ("Only a note. " * 20, "too short"),
        ("Im Frühling war der Garten so nass, dass wir erst spät säen konnten. " * 40, "English"),
    ],
)
def test_a_text_that_cannot_be_judged_says_why(essays, earlier, text, reason):
    new, old, *rest = style.voices([text, *essays[1:]], [earlier[0], [text], *earlier[2:]])
    assert reason in new.not_judged
    assert (old.earlier, old.differs) == (0, False)
    assert "none of the author's earlier texts" in old.not_judged
    assert differing(rest) == []


def test_a_draft_does_not_vouch_for_its_essay(essays, earlier):
    stranger = written(100, 2)
    drafts = [[*earlier[0], earlier[0][0], stranger[:-400]], *earlier[1:]]
    voice = style.voices([stranger, *essays[1:]], drafts)[0]
    assert (voice.earlier, voice.differs) == (2, True)


def test_a_class_in_which_nobody_resembles_their_own_work_is_not_judged():
    essays = [written(100 + writer, 2) for writer in range(40)]
    voices = style.voices(essays, [[written(writer, 0)] for writer in range(40)])
    assert all("hardly more than each other's" in voice.not_judged for voice in voices)
    assert not any(voice.differs for voice in voices)


def test_a_class_judged_in_groups_keeps_its_order(monkeypatch):
    monkeypatch.setattr("plagscope.style.voice.judging._MOST_AUTHORS_AT_ONCE", 12)
    essays = [written(100 if writer == 17 else writer, 2) for writer in range(24)]
    earlier = [[written(writer, 0), written(writer, 1)] for writer in range(24)]
    assert differing(style.voices(essays, earlier)) == [17]
