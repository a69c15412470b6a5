"""A case of plagiarism, or a detection of one."""

from dataclasses import dataclass, field

from plagscope.model import Span


@dataclass(frozen=True)
class Annotation:
    """Two annotations are equal if they mark the same characters, whatever else they say."""

    document: str
    span: Span
    source: str | None = None
    """None for an intrinsic annotation, and then so is `source_span`."""
    source_span: Span | None = None
    kind: str = field(default="", compare=False)
    score: float | None = field(default=None, compare=False)

    @property
    def task(self) -> str:
        return "intrinsic" if self.source is None else "external"

    @property
    def size(self) -> int:
        """Characters on both sides."""
        return self.span.length + (self.source_span.length if self.source_span else 0)

    def intersection(self, other: "Annotation") -> "Annotation | None":
        """What both mark, if they meet on every side that both have."""
        span = _common(self.span, other.span)
        if span is None or self.document != other.document:
            return None
        if self.source_span is None or other.source_span is None:
            return Annotation(self.document, span)
        source_span = _common(self.source_span, other.source_span)
        if source_span is None or self.source != other.source:
            return None
        return Annotation(self.document, span, self.source, source_span)


def _common(one: Span, other: Span) -> Span | None:
    span = Span(max(one.start, other.start), min(one.end, other.end))
    return span if span.length > 0 else None
