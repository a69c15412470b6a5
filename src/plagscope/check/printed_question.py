"""The essay question, where a reading has it printed along with its text."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

import regex

from plagscope.check.explanations import Explanation
from plagscope.model import Span
from plagscope.text.quotations import LINE_BREAK

_REACH = 400
_PARAGRAPH_BREAK = regex.compile(
    rf"{LINE_BREAK}\s*{LINE_BREAK}|(?<=[.!?][\"”’]?[^\S\n]*){LINE_BREAK}"
)
_WORK = (
    r"(?:essay|letter|response|answer|report|paper|review|paragraph|argument|speech|summary)s?\b"
)
# Only as a command, since a guide to writing speaks of essays too.
_SETS_WORK = regex.compile(
    rf"(?:\A|[.,:;!?)])[\W\d]*(?:write\s+(?:[\w,-]+\s+){{1,4}}{_WORK}|in\s+your\s+{_WORK}"
    rf"|(?:be\s+sure|support|justify|explain|discuss|use)\b[^.!?]*?\byour\s+{_WORK})",
    regex.IGNORECASE,
)


def is_in_the_question(text: str, span: Span) -> bool:
    """Whether the paragraph around this wording tells the reader what to write."""
    middle = sum(span) // 2
    before = _PARAGRAPH_BREAK.split(text[max(0, middle - _REACH) : middle])[-1]
    rest = _PARAGRAPH_BREAK.split(text[middle : middle + _REACH])[0]
    return bool(_SETS_WORK.search(before + rest))


def without_restated_questions(explanations: Iterable[Explanation]) -> Iterator[Explanation]:
    """Drops each link that rewords the question. Copied wording stays, as it may be no question."""
    for holder, found in explanations:
        kept = [
            (link, log_odds)
            for link, log_odds in zip(found.links, found.link_odds, strict=True)
            if log_odds == math.inf
            or not is_in_the_question(holder.document.text, link.source_span)
        ]
        if kept:
            links, link_odds = zip(*kept, strict=True)
            yield Explanation(holder, replace(found, links=links, link_odds=link_odds))
