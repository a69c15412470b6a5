import pytest

from plagscope.model import Span
from plagscope.style import own_words
from plagscope.style.habits import Habits
from plagscope.style.streams import streams_of
from plagscope.style.traits import TRAITS, traits_of
from plagscope.style.usage import shipped_usage
from plagscope.text.analysis import analyse


def traits(text):
    return traits_of(streams_of(analyse(text)), shipped_usage())


def count(text, name):
    (trait,) = (at for at, whole in enumerate(TRAITS) if whole.startswith(name))
    return traits(text).within(Span(0, len(text)))[trait]


@pytest.mark.parametrize(
    "name, text, expected",
    [
        ("words that the word list", "We recieved it becuase Nkemelu sent photographs.", 2),
        ("words that the word list", "She doesn't think that they shouldn't have.", 0),
        ("use of “i” for", "Then i left and I slept, i.e. i rested.", 2),
        ("missing apostrophes", "I dont know and he doesn't care.", 1),
        ("sentences that start with a small", "We went home. it was late. Nobody spoke.", 1),
        ("sentences that start with a small", "We took pens, ink etc. and then went home.", 0),
        ("sentences that start with a small", "We waited a while... and then we left.", 0),
        ("sentences that start with “And”", "It was late. But we stayed, and so did they.", 1),
        ("commas before", "It was late, but we stayed and talked, slowly.", 1),
        ("spaces before", "It was late , and we left . It cost .5 of it.", 2),
        ("commas and full stops with no", "We left,and slept.Then 1,000 came to example.org.", 2),
    ],
)
def test_a_slip_is_counted_and_its_innocent_look_alike_is_not(name, text, expected):
    assert count(text, name) == expected


def test_a_sentence_that_runs_on_is_still_one():
    text = "the dog ran and " * 50 + "stopped. Then it slept."
    assert traits(text).within(Span(0, len(text)))[TRAITS.index("sentences")] == 2


def test_a_blanked_quotation_leaves_no_slip_behind():
    text = "He called it “a mess”, and left. “Too late” was the answer."
    quoted = [Span(text.index("“a"), text.index(",")), Span(text.index("“T"), text.index(" was"))]
    blanked = own_words(text, quoted)
    assert len(blanked) == len(text)
    assert count(blanked, "spaces before") == count(blanked, "sentences that start with a s") == 0


def test_a_habit_gives_the_counts_of_its_own_passage():
    own, odd = "The tide comes in at noon. " * 20, "Rain; wind; hail; the sun is far off. " * 3
    text = own + odd
    span = Span(len(own), len(text))
    habits = Habits(analyse(text), traits(text)).differences(span, has_whole_sentences=True)
    assert habits[0] == (
        "More semicolons: 37.5 per 100 words, against 0.0 elsewhere "
        "(9 in 24 words, against 0 in 120)"
    )
