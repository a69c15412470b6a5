import math

import pytest

from plagscope.check.explanations import Explanation, Holder
from plagscope.check.printed_question import without_restated_questions
from plagscope.model import Alignment, Document, Link, Span

READING = "The ferry ran until the bridge was opened, and then the village emptied."


def kept_of(question, log_odds):
    """The source's side of what is left of one link to the reading and one to the question."""
    source = f"{READING}\n\n{question}"
    links = Link(0, 50, 0, len(READING)), Link(51, 90, len(READING) + 2, len(source))
    found = Alignment(Span(0, 90), Span(0, len(source)), "summary", 0.9, links, (3.0, log_odds))
    holder = Holder("reading.txt", "source", Document("reading.txt", source))
    (left,) = without_restated_questions([Explanation(holder, found)])
    return [source[slice(*link.source_span)] for link in left.alignment.links]


@pytest.mark.parametrize(
    "question",
    [
        "12 Write an explanatory essay on what the bridge did to the village.",
        "Using the article, write an argument for bringing the ferry back.",
    ],
)
def test_rewording_the_question_is_no_borrowing_but_a_copy_stays(question):
    assert kept_of(question, 3.0) == [READING]
    assert kept_of(question, math.inf) == [READING, question]


def test_a_reading_that_only_speaks_of_writing_is_no_question():
    sentence = "The ferryman chose to write a letter to the council."
    assert kept_of(sentence, 3.0) == [READING, sentence]
