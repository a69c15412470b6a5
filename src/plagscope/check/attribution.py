"""Giving each passage of a submission one source, and saying whether it counts."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from plagscope.align.finish import kind_of
from plagscope.check.explanations import Explanation, Holder, piece_of
from plagscope.check.regions import MOSTLY_QUOTED, UNCITED, Regions
from plagscope.model import Document, Kind, Link, Match, OtherSource, Span
from plagscope.model.report import Exclusion
from plagscope.text.analysis import AnalysedText, analyse
from plagscope.text.phrases import Run

# What each word is marked with. A later exclusion overrides an earlier one.
_EXCLUSIONS: tuple[Exclusion | None, ...] = (None, "cited quotation", "bibliography")
_TAKEN = -1
_SHORTEST_COUNTED = 8
# A quoted term is not worth cutting a match in three.
_SHORTEST_EXCLUDED = 4
# Words between two links, and characters between their counterparts, that still make one match.
_GAP, _SOURCE_GAP = 2, 400


@dataclass
class _Claim:
    """Links that follow each other, under one exclusion or none."""

    explanation: Explanation
    mark: int
    run: Run
    links: list[Link]
    others: dict[tuple[str, str | None], OtherSource] = field(default_factory=dict)


def _tier(holder: Holder) -> int:
    """A passage goes to the lowest tier that explains it."""
    if holder.origin == "template":
        return 0
    if holder.excluded == "same author":
        return 3
    return 2 if holder.origin == "peer" else 1


def attribute(
    document: Document, text: AnalysedText, explanations: Sequence[Explanation], regions: Regions
) -> list[Match]:
    """Matches in order and without overlap. Within a tier, an earlier explanation is preferred."""
    explanations = sorted(explanations, key=lambda explanation: _tier(explanation.holder))
    marks = _marks(text, regions)
    claims = []
    for explanation in explanations:
        for claim in _claims(explanation, text, marks):
            excluded = claim.mark or explanation.holder.excluded
            shortest = _SHORTEST_EXCLUDED if excluded else _SHORTEST_COUNTED
            if claim.run[1] - claim.run[0] >= shortest:
                marks[slice(*claim.run)] = _TAKEN
                claims.append(claim)
    claims.sort(key=lambda claim: claim.run)
    for explanation in explanations:
        _list_with_claims(explanation, claims, text)

    remarks = {UNCITED: text.mask_of(regions.uncited)}
    if regions.mostly_quoted:
        remarks[MOSTLY_QUOTED] = text.mask_of(regions.cited)
    return [_match(document, text, claim, remarks) for claim in claims]


def _marks(text: AnalysedText, regions: Regions) -> NDArray[np.int8]:
    marks = np.zeros(len(text), np.int8)
    for span in () if regions.mostly_quoted else regions.cited:
        first, last = text.words_in(span)
        if last - first >= _SHORTEST_EXCLUDED:
            marks[first:last] = _EXCLUSIONS.index("cited quotation")
    marks[text.mask_of(regions.bibliography)] = _EXCLUSIONS.index("bibliography")
    return marks


def _claims(explanation: Explanation, text: AnalysedText, marks: NDArray[np.int8]) -> list[_Claim]:
    """What no better explanation has taken."""
    if explanation.holder.origin == "template":
        marks = np.minimum(marks, 0)
    claims: list[_Claim] = []
    for link in explanation.alignment.links:
        for mark, run in _equal_runs(marks, text.words_in(link.span)):
            source = explanation.holder.document.text
            if mark == _TAKEN or not (piece := piece_of(link, run, text, source)):
                continue
            if claims and _continues(claims[-1], piece, run, marks):
                claims[-1].links.append(piece)
                claims[-1].run = claims[-1].run[0], run[1]
            else:
                claims.append(_Claim(explanation, mark, run, [piece]))
    return claims


def _equal_runs(marks: NDArray[np.int8], run: Run) -> Iterator[tuple[int, Run]]:
    first = run[0]
    for mark, words in groupby(marks[slice(*run)].tolist()):
        last = first + len(list(words))
        yield mark, (first, last)
        first = last


def _continues(claim: _Claim, link: Link, run: Run, marks: NDArray[np.int8]) -> bool:
    if run[0] - claim.run[1] > _GAP or (marks[claim.run[1] : run[1]] != claim.mark).any():
        return False
    recent = _hull(each.source_span for each in claim.links[-8:])
    jump = max(link.source_start - recent.end, recent.start - link.source_end)
    return jump <= _SOURCE_GAP or claim.explanation.alignment.kind == "summary"


def _list_with_claims(rival: Explanation, claims: Sequence[_Claim], text: AnalysedText) -> None:
    """Name this source beside each match of its tier that it holds at least half of."""
    holder, found = rival
    first, last = text.words_in(found.span)
    low = bisect_right(claims, first, key=lambda claim: claim.run[1])
    high = bisect_left(claims, last, key=lambda claim: claim.run[0])
    for claim in claims[low:high]:
        best = claim.explanation.holder
        if _tier(holder) != _tier(best) or holder.key == best.key or holder.key in claim.others:
            continue
        span = _hull(link.span for link in claim.links)
        near = slice(
            bisect_right(found.links, span.start, key=lambda link: link.end),
            bisect_left(found.links, span.end, key=lambda link: link.start),
        )
        links = [
            piece
            for link in found.links[near]
            for start, end in [text.words_in(link.span)]
            for run in [(max(start, claim.run[0]), min(end, claim.run[1]))]
            if run[0] < run[1] and (piece := piece_of(link, run, text, holder.document.text))
        ]
        if 2 * sum(link.span.length for link in links) >= span.length:
            theirs = _hull(link.source_span for link in links)
            claim.others[holder.key] = OtherSource(
                holder.name, holder.origin, *theirs, found.score, holder.label, tuple(links)
            )


def _match(
    document: Document, text: AnalysedText, claim: _Claim, remarks: dict[str, NDArray[np.bool_]]
) -> Match:
    holder, found = claim.explanation
    span = _hull(link.span for link in claim.links)
    source_span = _hull(link.source_span for link in claim.links)
    source_text = holder.document.text[slice(*source_span)]
    excluded = _EXCLUSIONS[claim.mark] or holder.excluded
    enough = min(_SHORTEST_COUNTED, (claim.run[1] - claim.run[0]) / 2)
    notes = [remark for remark, mask in remarks.items() if mask[slice(*claim.run)].sum() >= enough]
    return Match(
        source=holder.name,
        start=span.start,
        end=span.end,
        source_start=source_span.start,
        source_end=source_span.end,
        text=document.text[slice(*span)],
        source_text=source_text,
        kind=_kind(found.kind, text.words[slice(*claim.run)], source_text),
        score=found.score,
        excluded=excluded,
        origin=holder.origin,
        label=holder.label,
        notes=(*holder.notes, *(() if excluded else notes)),
        page=document.page_at(span.start),
        source_page=holder.document.page_at(source_span.start),
        also_in=tuple(claim.others.values()),
        links=tuple(claim.links),
    )


def _kind(of_stretch: Kind, words: NDArray[np.uint64], source_text: str) -> Kind:
    """A piece may be closer to its source than the stretch as a whole, but is no summary alone."""
    if of_stretch == "translation":
        return of_stretch
    kind = kind_of(words, analyse(source_text).words)
    return "paraphrase" if kind == "summary" != of_stretch else kind


def _hull(spans: Iterable[Span]) -> Span:
    starts, ends = zip(*spans, strict=True)
    return Span(min(starts), max(ends))
