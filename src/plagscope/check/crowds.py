"""The question, where only an archive of other answers to it shows that it was given."""

from collections.abc import Sequence
from dataclasses import replace

from plagscope.check.common_wording import MORE_THAN_A_RING, SHORT_PASSAGE, sets_a_task
from plagscope.check.explanations import Explanation
from plagscope.text.analysis import AnalysedText

_OPENING_CHARACTERS = 250


def without_crowds(explanations: Sequence[Explanation], text: AnalysedText) -> list[Explanation]:
    """Excludes a short passage that many texts have, if it asks or most of them open with it."""
    short = [each for each in explanations if _words(each, text) <= SHORT_PASSAGE]

    def is_given(explanation: Explanation) -> bool:
        span = explanation.alignment.span
        crowd = {
            holder.key: found.source_span.start <= _OPENING_CHARACTERS
            for holder, found in short
            if 2 * found.span.overlap(span) >= min(span.length, found.span.length)
        }
        # With the submission, they are more than a ring.
        return len(crowd) >= MORE_THAN_A_RING - 1 and (
            2 * sum(crowd.values()) >= len(crowd) or sets_a_task(text, *text.words_in(span))
        )

    return [
        each._replace(holder=replace(each.holder, excluded="common wording"))
        if _words(each, text) <= SHORT_PASSAGE and is_given(each)
        else each
        for each in explanations
    ]


def _words(explanation: Explanation, text: AnalysedText) -> int:
    first, last = text.words_in(explanation.alignment.span)
    return last - first
