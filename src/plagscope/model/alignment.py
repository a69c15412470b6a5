"""What the aligner says about two texts."""

from dataclasses import dataclass
from typing import Literal

from plagscope.model.document import Span

Kind = Literal["verbatim", "edited", "paraphrase", "summary", "translation"]


@dataclass(frozen=True)
class Alignment:
    span: Span
    source_span: Span
    kind: Kind
    score: float
    """The probability that the two passages share an origin."""
