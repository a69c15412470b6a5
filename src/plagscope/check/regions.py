"""The parts of a submission in which a match does not count, or needs a remark."""

from collections.abc import Iterable
from dataclasses import dataclass

from plagscope.model import Document, Span
from plagscope.model.document import union
from plagscope.text.bibliography import bibliography
from plagscope.text.quotations import quotations

UNCITED = "In quotation marks or a block quote, but with no citation nearby."
MOSTLY_QUOTED = "Quoted and cited, but counted because most of this text is quotation."

# An essay cannot be cleared paragraph by paragraph, but a short answer may be mostly one quotation.
_MOST_QUOTED_SHARE = 2 / 3
_MOST_QUOTED_SHARE_IF_SHORT = 0.9
_SHORT_QUOTATIONS = 600


@dataclass(frozen=True)
class Regions:
    bibliography: tuple[Span, ...] = ()
    cited: tuple[Span, ...] = ()
    uncited: tuple[Span, ...] = ()
    common: tuple[Span, ...] = ()
    mostly_quoted: bool = False


def regions_of(
    document: Document, common: tuple[Span, ...] = (), from_templates: Iterable[Span] = ()
) -> Regions:
    references = tuple(bibliography(document))
    quoted = quotations(document)
    cited = tuple(quotation.span for quotation in quoted if quotation.cited)
    uncited = tuple(quotation.span for quotation in quoted if not quotation.cited)
    length = sum(span.length for span in cited)
    body = len(document.text) - sum(
        span.length for span in union([*references, *common, *from_templates])
    )
    limit = _MOST_QUOTED_SHARE if length > _SHORT_QUOTATIONS else _MOST_QUOTED_SHARE_IF_SHORT
    return Regions(references, cited, uncited, common, mostly_quoted=length > limit * body)
