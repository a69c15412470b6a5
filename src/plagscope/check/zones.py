"""The parts of a text in which a match does not count, or needs a remark."""

from dataclasses import dataclass
from functools import lru_cache

from plagscope.model import Document, Span
from plagscope.model.document import union
from plagscope.text.bibliography import bibliography
from plagscope.text.credit import Citation, citations
from plagscope.text.quotations import Quotation, quotations
from plagscope.text.sections import statements

# An essay cannot be cleared paragraph by paragraph, but a short answer may be mostly one quotation.
_MOST_QUOTED_SHARE = 2 / 3
_MOST_QUOTED_SHARE_IF_SHORT = 0.9
_SHORT_QUOTATIONS = 600


@dataclass(frozen=True)
class Zones:
    characters: int
    bibliography: tuple[Span, ...] = ()
    quotations: tuple[Quotation, ...] = ()
    citations: tuple[Citation, ...] = ()
    statements: tuple[Span, ...] = ()
    hidden: tuple[Span, ...] = ()
    given: tuple[Span, ...] = ()

    @property
    def quoted(self) -> list[Span]:
        return [quotation.span for quotation in self.quotations]

    @property
    def cited(self) -> list[Span]:
        """The quotations that have a citation."""
        return [quotation.span for quotation in self.quotations if quotation.cited]

    @property
    def set_apart(self) -> tuple[Span, ...]:
        """All that is not the writer's running text."""
        return tuple(union([*self.bibliography, *self.statements, *self.hidden, *self.given]))

    @property
    def mostly_quoted(self) -> bool:
        quoted = sum(span.length for span in self.cited)
        limit = _MOST_QUOTED_SHARE if quoted > _SHORT_QUOTATIONS else _MOST_QUOTED_SHARE_IF_SHORT
        return quoted > limit * (self.characters - sum(span.length for span in self.set_apart))

    @property
    def edges(self) -> list[int]:
        """Where a link should end. A note's mark hides the end of its sentence."""
        spans = *self.bibliography, *self.statements, *self.quoted, *self.given
        marks = (c.span.end for c in self.citations if c.is_a_mark and c.span.end >= c.sentence.end)
        return sorted({*marks, *(offset for span in spans for offset in span)})


# A source is asked for its zones by each submission that it explains.
@lru_cache(64)
def zones_of(document: Document) -> Zones:
    references = tuple(bibliography(document))
    return Zones(
        len(document.text),
        references,
        tuple(quotations(document)),
        tuple(citations(document, references)),
        tuple(statements(document)),
        document.hidden,
    )
