"""Short wording that a collection's other texts show to be common, such as the question."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby, pairwise

from plagscope.check.common_wording import MORE_THAN_A_RING, SHORT_PASSAGE, sets_a_task
from plagscope.check.explanations import Explanation
from plagscope.engine import Finding, Shelf, exact_holders
from plagscope.model import Link, Span
from plagscope.text.analysis import AnalysedText, analyse
from plagscope.text.phrases import Run

_OPENING_CHARACTERS = 400
_CONTEXT_WORDS, _CONTEXT_CHARACTERS = 4, 200

_Linked = tuple[Link, float]


def without_crowds(
    explanations: Iterable[Explanation],
    text: AnalysedText,
    quoted: Sequence[Span],
    shelf: Shelf,
    skip: frozenset[str],
    is_an_archive: bool,
) -> Iterator[Explanation]:
    """Excludes the question, and in an archive what many texts have or several quote."""
    in_marks = text.mask_of(quoted)

    @cache
    def is_common(run: Run, stands_alone: bool) -> bool:
        opens = text.starts[run[0]] <= _OPENING_CHARACTERS
        is_quoted = is_an_archive and in_marks[slice(*run)].mean() > 0.5
        if not is_quoted and (run[1] - run[0] > SHORT_PASSAGE or not (stands_alone or opens)):
            return False
        found = list(exact_holders(text, [run], shelf, skip, faint=is_an_archive))
        holders = {each.entry for each in found}
        opening = {f.entry for f in found if f.alignment.source_span.start <= _OPENING_CHARACTERS}
        asks = _sets_a_task(text, run)
        # With the submission, they are more than a ring.
        are_many = len(holders) >= MORE_THAN_A_RING - 1
        if are_many and (asks or 2 * len(opening) >= len(holders)):
            return True
        if asks and len(opening) > 1:
            return True
        least = 1 if opens and asks else MORE_THAN_A_RING - (2 if opens or is_quoted else 1)
        return is_an_archive and _independent(found) >= least

    for holder, found in explanations:
        linked = list(zip(found.links, found.link_odds, strict=True))
        parts = [linked] if _words(text, linked) <= SHORT_PASSAGE else list(_by_kind(linked))
        kept: dict[bool, list[_Linked]] = {}
        for part in parts:
            run = text.words_in(Span(part[0][0].start, part[-1][0].end))
            kept.setdefault(is_common(run, len(parts) == 1), []).extend(part)
        for common, own in kept.items():
            links, link_odds = zip(*own, strict=True)
            yield Explanation(
                replace(holder, excluded="common wording") if common else holder,
                replace(found, links=links, link_odds=link_odds),
            )


def _words(text: AnalysedText, linked: Sequence[_Linked]) -> int:
    first, last = text.words_in(Span(linked[0][0].start, linked[-1][0].end))
    return last - first


def _by_kind(linked: Sequence[_Linked]) -> Iterator[list[_Linked]]:
    """Copied and reworded stretches in turn."""
    return (list(own) for _, own in groupby(linked, key=lambda each: each[1] == math.inf))


def _sets_a_task(text: AnalysedText, run: Run) -> bool:
    sentences = text.part(*run)
    bounds = (sentences.sentence_bounds + text.place_of(sentences)).tolist()
    return sets_a_task(text, *run) or any(sets_a_task(text, *each) for each in pairwise(bounds))


def _independent(found: Sequence[Finding]) -> int:
    """How many of these texts put the wording in other surroundings. Copies of one page do not."""
    contexts = {
        each.entry: _context(each.source.text, each.alignment.source_span) for each in found
    }
    return len(set(contexts.values()))


def _context(text: str, span: Span) -> bytes:
    before = analyse(text[max(0, span.start - _CONTEXT_CHARACTERS) : span.start]).words
    after = analyse(text[span.end : span.end + _CONTEXT_CHARACTERS]).words
    return before[-_CONTEXT_WORDS:].tobytes() + after[:_CONTEXT_WORDS].tobytes()
