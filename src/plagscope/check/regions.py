"""The parts of a submission in which a match does not count, or needs a remark."""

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
    characters: int
    bibliography: tuple[Span, ...] = ()
    cited: tuple[Span, ...] = ()
    uncited: tuple[Span, ...] = ()
    given: tuple[Span, ...] = ()

    @property
    def mostly_quoted(self) -> bool:
        quoted = sum(span.length for span in self.cited)
        body = self.characters - sum(s.length for s in union([*self.bibliography, *self.given]))
        limit = _MOST_QUOTED_SHARE if quoted > _SHORT_QUOTATIONS else _MOST_QUOTED_SHARE_IF_SHORT
        return quoted > limit * body

    @property
    def edges(self) -> list[int]:
        spans = *self.bibliography, *self.cited, *self.uncited, *self.given
        return sorted({offset for span in spans for offset in span})


def regions_of(document: Document) -> Regions:
    quoted = quotations(document)
    return Regions(
        len(document.text),
        tuple(bibliography(document)),
        tuple(quotation.span for quotation in quoted if quotation.cited),
        tuple(quotation.span for quotation in quoted if not quotation.cited),
    )
