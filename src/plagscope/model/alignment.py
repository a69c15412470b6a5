"""What the aligner says about two texts."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from plagscope.model.document import Span

Kind = Literal["verbatim", "edited", "paraphrase", "summary", "translation"]


class Link(NamedTuple):
    """A sentence or phrase, and its counterpart in the source."""

    start: int
    end: int
    source_start: int
    source_end: int

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def source_span(self) -> Span:
        return Span(self.source_start, self.source_end)


@dataclass(frozen=True)
class Alignment:
    span: Span
    source_span: Span
    kind: Kind
    score: float
    """The probability that the two passages share an origin."""
    links: tuple[Link, ...] = ()
    """In the order of the text and apart. What lies between them is the writer's own."""
    link_odds: tuple[float, ...] = field(default=(), repr=False)
    """For each link, the log odds that it is one; infinite for a copy."""
