"""The essay question, where a reading has it printed along with its text."""

import regex

from plagscope.model import Span

_REACH = 400
_PARAGRAPH_BREAK = regex.compile(r"\n\s*\n|(?<=[.!?][\"”’]?[^\S\n]*)\n")
_WORK = r"(?:essay|letter|response|answer|report|paper|review|paragraph)s?\b"
# Only as a command, since a guide to writing speaks of essays too.
_SETS_WORK = regex.compile(
    rf"(?:\A|[.,:;!?)])\W*(?:write\s+(?:[\w,-]+\s+){{1,4}}{_WORK}|in\s+your\s+{_WORK}"
    rf"|(?:be\s+sure|support|justify|explain|discuss|use)\b[^.!?]*?\byour\s+{_WORK})",
    regex.IGNORECASE,
)


def is_in_the_question(text: str, span: Span) -> bool:
    """Whether the paragraph around this wording tells the reader what to write."""
    before = _PARAGRAPH_BREAK.split(text[max(0, span.start - _REACH) : span.start])[-1]
    rest = _PARAGRAPH_BREAK.split(text[span.start : span.end + _REACH])[0]
    return bool(_SETS_WORK.search(before + rest))
