"""Giving each passage of a submission one source."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum, auto

import numpy as np
from numpy.typing import NDArray

from plagscope.align.finish import kind_of
from plagscope.check.common_reading import classmates_wording
from plagscope.check.excerpts import excerpt_of, source_id
from plagscope.check.explanations import Explanation, Holder, equal_runs, piece_of
from plagscope.check.standing import SHORTEST_QUOTATION, Piece, Standing, Standings
from plagscope.check.zones import Zones
from plagscope.model import Document, Kind, Link, Match, OtherSource, Span
from plagscope.model.document import covered
from plagscope.model.ids import finding_id, match_id
from plagscope.text.analysis import AnalysedText, analyse
from plagscope.text.phrases import Run
from plagscope.text.sections import Section, sections

SHORTEST_COUNTED = 8
BY_OCR = "One side was read from a picture by OCR, so small differences may be its errors."
# Words between two links, and characters between their counterparts, that still make one match.
_GAP, _SOURCE_GAP = 2, 400
# Log odds from which a link stands, and by which a rival must beat a lesser one.
_SURE, _SURER = 2.5, 1.5


class _Rank(IntEnum):
    """A passage goes to the first of these that explains it."""

    TEMPLATE = auto()
    SOURCE = auto()
    CLASSMATES_WORDING = auto()
    CREDITED = auto()
    CREDITED_TO_ANOTHER_WORK = auto()
    CLASSMATE = auto()
    REWORDED_AS_BY_A_CLASSMATE = auto()
    EARLIER_WORK = auto()
    SAME_BATCH = auto()
    UNCERTAIN = auto()


@dataclass
class _Claim:
    """Links that follow each other and have one standing."""

    explanation: Explanation
    standing: Standing
    run: Run
    links: list[Link]
    others: dict[tuple[str, str | None], OtherSource] = field(default_factory=dict)


def attribute(
    document: Document,
    text: AnalysedText,
    explanations: Sequence[Explanation],
    zones: Zones,
    shortest: int = SHORTEST_COUNTED,
    submission_id: str = "",
) -> list[Match]:
    """Matches in order and without overlap. Within a rank, an earlier explanation is preferred.

    One of fewer than `shortest` words that would count is left to the next source.
    """
    standings = Standings(text, zones)
    classmates_words = classmates_wording(explanations, text)
    offers = [
        (each, [(_rank(each, piece, classmates_words), piece) for piece in standings.pieces(each)])
        for each in _without_weaker_links(explanations, text)
    ]
    taken, claims = np.zeros(len(text), np.bool_), []
    for rank in _Rank:
        for explanation, pieces in offers:
            own = [piece for its_rank, piece in pieces if its_rank == rank]
            for claim in _claims(explanation, _free(own, taken, text, explanation.holder), taken):
                might_count = claim.standing.excluded in (None, "uncertain")
                least = shortest if might_count else SHORTEST_QUOTATION
                if claim.run[1] - claim.run[0] >= least:
                    taken[slice(*claim.run)] = True
                    claims.append(claim)
    claims.sort(key=lambda claim: claim.run)
    for explanation in explanations:
        _list_with_claims(explanation, claims, text)
    headings = sections(document) if claims else []
    return [_match(document, text, claim, headings, submission_id) for claim in claims]


def _without_weaker_links(
    explanations: Sequence[Explanation], text: AnalysedText
) -> Iterator[Explanation]:
    """A reworded sentence goes to the reading that it fits, not to the one with the most text."""

    def reworded(explanation: Explanation) -> Iterator[tuple[Link, slice, float]]:
        holder, found = explanation
        if holder.origin in ("source", "index") and not holder.excluded:
            for link, odds in zip(found.links, found.link_odds, strict=False):
                if np.isfinite(odds):
                    yield link, slice(*text.words_in(link.span)), odds

    best = np.full(len(text), -np.inf)
    for explanation in explanations:
        for _, words, odds in reworded(explanation):
            best[words] = np.maximum(best[words], odds)
    for holder, found in explanations:
        own = reworded(Explanation(holder, found))
        weaker = {
            link for link, words, odds in own if odds < min(_SURE, np.median(best[words]) - _SURER)
        }
        links = tuple(link for link in found.links if link not in weaker)
        yield Explanation(holder, replace(found, links=links, link_odds=()))


def _rank(explanation: Explanation, piece: Piece, classmates_words: NDArray[np.bool_]) -> _Rank:
    holder, found = explanation
    if holder.origin == "template":
        return _Rank.TEMPLATE
    if holder.excluded == "uncertain":
        return _Rank.UNCERTAIN
    if holder.excluded == "same author":
        return _Rank.SAME_BATCH
    if holder.origin == "own-earlier-work":
        return _Rank.EARLIER_WORK
    if holder.origin == "peer":
        is_copied = found.kind in ("verbatim", "edited") and not piece.standing.excluded
        return _Rank.CLASSMATES_WORDING if is_copied else _Rank.CLASSMATE
    # A reading explains the ideas of a rewording, but not why a classmate has its words.
    if classmates_words[slice(*piece.run)].mean() > 0.5:
        return _Rank.REWORDED_AS_BY_A_CLASSMATE
    if piece.standing.excluded != "cited rewording":
        return _Rank.SOURCE
    # Of two readings that could be meant, the citation tells which. The other gets its note.
    return _Rank.CREDITED_TO_ANOTHER_WORK if piece.standing.notes else _Rank.CREDITED


def _free(
    pieces: Iterable[Piece], taken: NDArray[np.bool_], text: AnalysedText, holder: Holder
) -> Iterator[Piece]:
    for link, whole, standing in pieces:
        for is_taken, run in equal_runs(taken, whole):
            if not is_taken and (rest := piece_of(link, run, text, holder.document.text)):
                yield Piece(rest, run, standing)


def _claims(
    explanation: Explanation, pieces: Iterable[Piece], taken: NDArray[np.bool_]
) -> list[_Claim]:
    claims: list[_Claim] = []
    for piece in pieces:
        if claims and _continues(claims[-1], piece, taken):
            claims[-1].links.append(piece.link)
            claims[-1].run = claims[-1].run[0], piece.run[1]
        else:
            claims.append(_Claim(explanation, piece.standing, piece.run, [piece.link]))
    return claims


def _continues(claim: _Claim, piece: Piece, taken: NDArray[np.bool_]) -> bool:
    gap = taken[claim.run[1] : piece.run[0]]
    if piece.standing != claim.standing or len(gap) > _GAP or gap.any():
        return False
    recent = _hull(each.source_span for each in claim.links[-8:])
    jump = max(piece.link.source_start - recent.end, recent.start - piece.link.source_end)
    return jump <= _SOURCE_GAP or claim.explanation.alignment.kind == "summary"


def _list_with_claims(rival: Explanation, claims: Sequence[_Claim], text: AnalysedText) -> None:
    """Name this source beside each match that its links hold at least half of."""
    holder, found = rival
    first, last = text.words_in(found.span)
    low = bisect_right(claims, first, key=lambda claim: claim.run[1])
    high = bisect_left(claims, last, key=lambda claim: claim.run[0])
    for claim in claims[low:high]:
        best = claim.explanation.holder
        # Two who copy one reading have nothing to do with each other.
        is_beside_the_point = best.origin == "template" or (
            holder.origin == "peer" and (best.origin != "peer" or holder.excluded != best.excluded)
        )
        is_too_unsure = holder.excluded == "uncertain" != best.excluded
        if (
            is_beside_the_point
            or is_too_unsure
            or holder.key == best.key
            or holder.key in claim.others
        ):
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
                holder.name,
                holder.origin,
                *theirs,
                found.score,
                holder.label,
                tuple(links),
                excerpt_of(holder, theirs),
            )


def _match(
    document: Document,
    text: AnalysedText,
    claim: _Claim,
    headings: Sequence[Section],
    submission_id: str,
) -> Match:
    holder, found = claim.explanation
    span = _hull(link.span for link in claim.links)
    source_span = _hull(link.source_span for link in claim.links)
    source_text = holder.document.text[slice(*source_span)]
    section = bisect_right(headings, span.start, key=lambda heading: heading.start)
    is_recognised = covered(span, document.recognised) or covered(
        source_span, holder.document.recognised
    )
    # A classmate's side knows this text only as its source.
    own_id = source_id(text.text) if holder.origin == "peer" else submission_id
    theirs = source_id(holder.document.text)
    return Match(
        source=holder.name,
        start=span.start,
        end=span.end,
        source_start=source_span.start,
        source_end=source_span.end,
        text=document.text[slice(*span)],
        source_text=source_text,
        kind=_kind(claim, text, source_text),
        score=found.score,
        excluded=claim.standing.excluded,
        origin=holder.origin,
        label=holder.label,
        notes=(*holder.notes, *claim.standing.notes, *([BY_OCR] if is_recognised else [])),
        page=document.page_at(span.start),
        source_page=holder.document.page_at(source_span.start),
        also_in=tuple(claim.others.values()),
        links=tuple(claim.links),
        credit=claim.standing.credit,
        section=headings[section - 1].name if section else None,
        id=match_id(submission_id, span, theirs),
        excerpt=excerpt_of(holder, source_span),
        finding=finding_id((own_id, found.span), (theirs, found.source_span)),
        lead=found.lead,
    )


def _kind(claim: _Claim, text: AnalysedText, source_text: str) -> Kind:
    """A piece may be closer to its source than the stretch as a whole, but is no summary alone."""
    of_stretch = claim.explanation.alignment.kind
    if of_stretch == "translation":
        return of_stretch
    kind = kind_of(text.words[slice(*claim.run)], analyse(source_text).words)
    if kind == "summary":
        return kind if of_stretch == kind else "paraphrase"
    return "paraphrase" if claim.standing.excluded == "cited rewording" else kind


def _hull(spans: Iterable[Span]) -> Span:
    starts, ends = zip(*spans, strict=True)
    return Span(min(starts), max(ends))
