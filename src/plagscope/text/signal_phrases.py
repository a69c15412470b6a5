"""How an essay about a set reading gives credit without naming it: "the author argues"."""

import regex

from plagscope.model import Span
from plagscope.text.analysis import AnalysedText
from plagscope.text.credit import REPORTS, Citation

_READING = r"(?:(?:the|this)\s+(?:authors?|writer|article|passage|text|reading|excerpt)\b)"
_PLACE = r"(?:(?:paragraphs?|source)\s+(?:\d{1,2}|one|two|three|four|five|six)\b)"
_SIGNAL = regex.compile(
    rf"\b(?:{_READING}|{_PLACE}),?\s+(?:(?:\w+ly|also|then|even|it)\s+){{0,2}}"
    rf"(?:{REPORTS}|(?:mention|talk|discuss|present|believe|goe|continue)\w{{0,3}}\b)"
    rf"|\b(?:according\s+to|in)\s+(?:{_PLACE}|{_READING}(?!\s+of\b))",
    regex.IGNORECASE,
)


def signal_phrase(text: AnalysedText, first: int, last: int) -> Citation | None:
    """One in the sentence of these words. It answers for that sentence alone."""
    middle = (first + last - 1) // 2
    words = text.part(middle, middle + 1)
    sentence = words.span(0, len(words))
    found = _SIGNAL.search(text.text, *sentence)
    return Citation(Span(*found.span()), (), "", sentence, sentence, False) if found else None


def has_signal_phrase(wording: str) -> bool:
    return _SIGNAL.search(wording) is not None
