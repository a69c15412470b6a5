"""What a search returns, and the choice among sources that explain the same passage."""

from bisect import bisect_left, insort
from collections.abc import Iterable
from dataclasses import dataclass

from plagscope.model import Alignment, Document, Span
from plagscope.store import Entry

_CLOSENESS = {"verbatim": 1.0, "edited": 0.9, "translation": 0.7, "paraphrase": 0.7, "summary": 0.5}


@dataclass(frozen=True)
class Finding:
    entry: Entry
    source: Document
    alignment: Alignment


@dataclass(frozen=True)
class Findings:
    findings: tuple[Finding, ...]
    unchecked: tuple[str, ...] = ()


def merit(alignment: Alignment) -> float:
    """The better source explains more of the text, more closely and more surely."""
    length = sum(link.span.length for link in alignment.links) or alignment.span.length
    return length * _CLOSENESS[alignment.kind] * alignment.score


def best_per_passage(findings: Iterable[Finding]) -> list[Finding]:
    """Drops each finding that better ones mostly cover. The rest come in the text's order."""
    taken: list[Span] = []
    kept = []
    for finding in sorted(findings, key=lambda f: (-merit(f.alignment), f.entry.name)):
        span = finding.alignment.span
        near = taken[
            max(0, bisect_left(taken, (span.start,)) - 2) : bisect_left(taken, (span.end,))
        ]
        if 2 * sum(span.overlap(other) for other in near) <= span.length:
            insort(taken, span)
            kept.append(finding)
    return sorted(kept, key=lambda finding: finding.alignment.span)
