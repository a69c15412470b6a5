"""Giving each passage of a submission one source, and saying whether it counts."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from plagscope.check.candidates import SHORTEST_REMAINDER, Candidate, Cutter
from plagscope.check.regions import MOSTLY_QUOTED, UNCITED, Regions
from plagscope.check.words import Run, equal_runs, mask_of
from plagscope.model import Document, Match, OtherSource
from plagscope.model.report import Exclusion
from plagscope.text.analysis import AnalysedText

# What each word is marked with. A later exclusion overrides an earlier one.
_EXCLUSIONS: tuple[Exclusion | None, ...] = (
    None,
    "common wording",
    "cited quotation",
    "bibliography",
)
_TAKEN = -1
# A quoted term is not worth cutting a match in three.
_SHORTEST_EXCLUDED = 4
# An index does not say which of its texts are readings. What this many hold is no one's reading.
_MANY_HOLDERS = 5


@dataclass
class _Claim:
    run: Run
    candidate: Candidate
    others: dict[tuple[str, str | None], OtherSource] = field(default_factory=dict)


def _tier(candidate: Candidate) -> int:
    """A passage goes to the lowest tier that explains it."""
    if candidate.origin == "template":
        return 0
    if candidate.excluded == "same author":
        return 3
    return 2 if candidate.origin == "peer" else 1


def attribute(
    document: Document, text: AnalysedText, candidates: Sequence[Candidate], regions: Regions
) -> list[Match]:
    """Matches in order and without overlap. Within a tier, an earlier candidate is preferred."""
    cutters = [Cutter(text, candidate) for candidate in sorted(candidates, key=_tier)]
    marks = _marks(text, candidates, regions)
    claims = []
    for cutter in cutters:
        for part in list(_open_parts(cutter, marks)):
            run = text.words_in(part.alignment.span)
            if run[0] < run[1] and not (marks[slice(*run)] == _TAKEN).any():
                marks[slice(*run)] = _TAKEN
                claims.append(_Claim(run, part))
    claims.sort(key=lambda claim: claim.run)
    for cutter in cutters:
        _list_with_claims(cutter, claims)

    remarks = {UNCITED: mask_of(text, regions.uncited)}
    if regions.mostly_quoted:
        remarks[MOSTLY_QUOTED] = mask_of(text, regions.cited)
    matches: list[Match] = []
    for claim in claims:
        matches.append(_match(document, claim, remarks, matches[-1].end if matches else 0))
    return matches


def _marks(
    text: AnalysedText, candidates: Sequence[Candidate], regions: Regions
) -> NDArray[np.int8]:
    marks = np.zeros(len(text), np.int8)
    if regions.common:
        unexplained = mask_of(text, regions.common) & ~_in_readings(text, candidates)
        marks[unexplained] = _EXCLUSIONS.index("common wording")
    for span in () if regions.mostly_quoted else regions.cited:
        first, last = text.words_in(span)
        if last - first >= _SHORTEST_EXCLUDED:
            marks[first:last] = _EXCLUSIONS.index("cited quotation")
    marks[mask_of(text, regions.bibliography)] = _EXCLUSIONS.index("bibliography")
    return marks


def _in_readings(text: AnalysedText, candidates: Sequence[Candidate]) -> NDArray[np.bool_]:
    """The words that a given source explains, as opposed to students' work, past or present."""
    indexed = [candidate for candidate in candidates if candidate.origin == "index"]
    holders = np.zeros(len(text), np.int32)
    for candidate in indexed:
        holders[slice(*text.words_in(candidate.alignment.span))] += 1
    given = mask_of(text, (c.alignment.span for c in candidates if c.origin == "source"))
    unsigned = mask_of(text, (c.alignment.span for c in indexed if c.author is None))
    return given | (unsigned & (holders < _MANY_HOLDERS))


def _open_parts(cutter: Cutter, marks: NDArray[np.int8]) -> Iterator[Candidate]:
    """The parts of a candidate that no better one has taken, each under a single exclusion."""
    if cutter.candidate.origin == "template":
        yield cutter.candidate
        return
    offset = cutter.run[0]
    for first, last in equal_runs(marks[slice(*cutter.run)]):
        run = offset + first, offset + last
        mark = marks[run[0]]
        if mark == _TAKEN:
            continue
        if _EXCLUSIONS[mark] is None:
            yield from cutter.standing_parts(run)
        elif last - first >= _SHORTEST_EXCLUDED:
            yield replace(cutter.part(run), excluded=_EXCLUSIONS[mark])


def _list_with_claims(cutter: Cutter, claims: Sequence[_Claim]) -> None:
    """Name this source beside each match of its tier that it holds at least half of."""
    rival = cutter.candidate
    key = rival.source, rival.label
    low = bisect_right(claims, cutter.run[0], key=lambda claim: claim.run[1])
    high = bisect_left(claims, cutter.run[1], key=lambda claim: claim.run[0])
    for claim in claims[low:high]:
        best = claim.candidate
        shared = max(claim.run[0], cutter.run[0]), min(claim.run[1], cutter.run[1])
        if (
            _tier(rival) == _tier(best)
            and key != (best.source, best.label)
            and key not in claim.others
            and 2 * (shared[1] - shared[0]) >= claim.run[1] - claim.run[0]
        ):
            found = cutter.part(shared).alignment
            claim.others[key] = OtherSource(
                rival.source, rival.origin, *found.source_span, found.score, rival.label
            )


def _match(
    document: Document, claim: _Claim, remarks: dict[str, NDArray[np.bool_]], earliest: int
) -> Match:
    candidate, found = claim.candidate, claim.candidate.alignment
    # Two neighbours may both reach for the punctuation between them.
    start, end = max(found.span.start, earliest), found.span.end
    enough = min(SHORTEST_REMAINDER, (claim.run[1] - claim.run[0]) / 2)
    notes = [remark for remark, mask in remarks.items() if mask[slice(*claim.run)].sum() >= enough]
    return Match(
        source=candidate.source,
        start=start,
        end=end,
        source_start=found.source_span.start,
        source_end=found.source_span.end,
        text=document.text[start:end],
        source_text=candidate.source_text,
        kind=found.kind,
        score=found.score,
        excluded=candidate.excluded,
        origin=candidate.origin,
        label=candidate.label,
        notes=(*candidate.notes, *(() if candidate.excluded else notes)),
        page=document.page_at(start),
        source_page=candidate.source_page,
        also_in=tuple(claim.others.values()),
    )
