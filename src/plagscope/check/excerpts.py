"""What the report keeps of each source, beside the matched words."""

from dataclasses import replace
from functools import lru_cache

from plagscope.check.explanations import Holder
from plagscope.check.personal_details import personal_details
from plagscope.model import Span
from plagscope.model.excerpt import Excerpt
from plagscope.model.ids import id_of
from plagscope.model.report import CONTEXT_CHARACTERS

source_id = lru_cache(64)(id_of)


def excerpt_of(holder: Holder, span: Span) -> Excerpt | None:
    """None for a classmate, whose whole text is in the report."""
    if holder.origin == "peer":
        return None
    document = replace(holder.document, name=holder.name)
    start = max(0, span.start - CONTEXT_CHARACTERS)
    return Excerpt(
        source_id(document.text),
        start,
        document.text[start : span.end + CONTEXT_CHARACTERS],
        personal_details(document, document.author is not None),
    )
