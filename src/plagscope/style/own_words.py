"""The part of a text that can tell of its writer."""

from collections.abc import Sequence

from plagscope.model import Span
from plagscope.model.document import union
from plagscope.style.streams import function_share
from plagscope.text.analysis import AnalysedText

FEWEST_WORDS = 200
FEWEST_SENTENCES = 8
GAP = "\0"
"""Ends each blank, so that what follows is not taken for a slip of spacing or of case."""
NOT_ENGLISH = "the text is not mainly English prose, and the model was trained on nothing else."
_LEAST_FUNCTION_SHARE = 0.27
"""English prose has 0.35 to 0.6. Related languages, tables and code stay well below."""


def own_words(text: str, ignore: Sequence[Span]) -> str:
    """The text with these spans blanked. Offsets stay as they were."""
    parts, reached = [], 0
    for start, end in union(ignore):
        length = len(text[start:end])
        parts += [text[reached:start], GAP.rjust(length)[:length]]
        reached = end
    return "".join([*parts, text[reached:]])


def is_english(text: AnalysedText) -> bool:
    return function_share(text) >= _LEAST_FUNCTION_SHARE


def is_too_short(text: AnalysedText) -> bool:
    return len(text) < FEWEST_WORDS or len(text.sentence_bounds) <= FEWEST_SENTENCES
