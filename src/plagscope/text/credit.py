"""Which work each citation names, and how much of the running text it gives credit for."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import regex

from plagscope.model import Document, Span
from plagscope.text.citations import NAME, citation_spans
from plagscope.text.disguises import visible_text
from plagscope.text.footnotes import footnotes, number_of

# Characters of its paragraph that a citation answers for, beyond its own sentence.
BEFORE, AFTER, AFTER_NARRATIVE = 500, 250, 600
_LONGEST_SENTENCE = 600

_SENTENCE_END = regex.compile(
    r"(?<=\w{3}|[)\]\"”’»%])[.!?…][\"”’»]?(?:\[[\^\d]{1,4}\]|[\d¹²³⁴-⁹]{1,3})?(?=\s+[\p{Lu}\"“‘])|[。！？]"
)
_PARAGRAPH_END = regex.compile(r"(?>\r\n|[\n\r])[ \t]{0,8}[\n\r]\s{0,8}(?=\P{Ll})")
_WORD = regex.compile(NAME)
_NOT_NAMES = frozenset({"see", "also", "cf", "ibid", "ibidem", "ebd", "vgl", "the", "in", "as"})
_NAMES_BEFORE = regex.compile(
    rf"\b(?:{NAME}(?:,\s|\sand\s|\s&\s|\s)){{0,3}}{NAME}(?:\set\sal\.)?\s{{0,2}}\Z"
)
_OPENS_WITH_YEAR = regex.compile(r"\W(?:\d{4}|n\.)")
_NUMBER = regex.compile(r"[\[［]?\^?(\d{1,3}|[¹²³⁴-⁹][⁰¹²³⁴-⁹]{0,2})(?!\d)")
_ENTRY = regex.compile(rf"(?<![^\n\r\f])[\W\d]{{0,8}}(?:\p{{Lu}}\.\s?){{0,3}}({NAME})[^\n\r\f]*")
REPORTS = (
    r"(?:argue|claim|write|wrote|note|show|report|suggest|observe|state|explain|describe|find|found"
    r"|point|say|said|give|conclude|maintain|concede|admit|warn|call|record|tell|add|trace)\w{0,3}\b"
)
_REPORTING = regex.compile(
    rf"(?i:according\sto)\s(?:{NAME}\s)?(?P<name>{NAME})"
    rf"|(?P<name>{NAME})(?:\set\sal\.|\sand\s{NAME})?,?\s(?:\w+ly\s|also\s)?{REPORTS}"
)


@dataclass(frozen=True)
class Citation:
    span: Span
    names: tuple[str, ...]
    """Empty where it does not say, as a bare page number does not."""
    entry: str
    """Its line in the list of references or the notes, if that was found."""
    sentence: Span
    reach: Span
    is_a_mark: bool


def citations(document: Document, references: Sequence[Span]) -> list[Citation]:
    """Those in the running text, in order."""
    text = visible_text(document)
    entries = {e[1]: e[0] for span in references for e in _ENTRY.finditer(text, *span)}
    notes = {number: text[slice(*span)] for number, span in footnotes(text)}
    starts = [span.start for span in references]
    found = sorted([*_bracketed(text, entries, notes), *_by_name_alone(text, entries)])
    found = [
        each
        for each in found
        if not (place := bisect_right(starts, each[0].start))
        or references[place - 1].end <= each[0].start
    ]
    stops = [0, *(end.end() for end in _SENTENCE_END.finditer(text)), len(text)] if found else []
    breaks = [0, *(end.end() for end in _PARAGRAPH_END.finditer(text)), len(text)] if found else []
    placed = []
    for span, names, entry, narrative in found:
        # A note's mark, or a bracket after the full stop, belongs to the sentence before it.
        anchor = span.start if narrative else max(0, span.start - 3)
        paragraph = _around(breaks, Span(anchor, span.end))
        sentence = _around(stops, Span(anchor, span.end))
        if not narrative and sentence.end > span.end and _stops_before(stops, span):
            sentence = Span(sentence.start, span.end)
        start = max(sentence.start, paragraph.start, span.start - _LONGEST_SENTENCE)
        end = min(sentence.end, paragraph.end, span.end + _LONGEST_SENTENCE)
        reach = Span(
            start if narrative else max(paragraph.start, start - BEFORE),
            min(paragraph.end, end + (AFTER_NARRATIVE if narrative else AFTER)),
        )
        is_a_mark = _NUMBER.match(text, span.start) is not None
        placed.append(Citation(span, names, entry, Span(start, end), reach, is_a_mark))
    return placed


def _bracketed(
    text: str, entries: dict[str, str], notes: dict[int, str]
) -> Iterator[tuple[Span, tuple[str, ...], str, bool]]:
    for span in citation_spans(text):
        before = _NAMES_BEFORE.search(text, max(0, span.start - 120), span.start)
        if _OPENS_WITH_YEAR.match(text, span.start) and before:
            names, narrative = _names(before[0]), True
        elif number := _NUMBER.match(text, span.start):
            entry = notes.get(number_of(number[1]), "")
            # "Smith [3] shows" introduces what follows.
            narrative = before is not None and text[span.end : span.end + 2].strip().islower()
            yield span, _names(regex.split(r"[“\"‘(]", entry)[0])[:4], entry, narrative
            continue
        else:
            names, narrative = _names(text[slice(*span)]), False
        yield span, names, next((entries[n] for n in names if n in entries), ""), narrative


def _by_name_alone(
    text: str, entries: dict[str, str]
) -> Iterator[tuple[Span, tuple[str, ...], str, bool]]:
    """ "Smith argues" is a citation if the list of references says who Smith is."""
    for found in _REPORTING.finditer(text) if entries else ():
        if found["name"] in entries and _names(found["name"]):
            yield Span(*found.span()), (found["name"],), entries[found["name"]], True


def _names(wording: str) -> tuple[str, ...]:
    words = (regex.sub(r"['’]s?$", "", word) for word in _WORD.findall(wording))
    return tuple(word for word in words if word.casefold() not in _NOT_NAMES)


def _around(edges: Sequence[int], span: Span) -> Span:
    first = max(0, bisect_right(edges, span.start) - 1)
    return Span(edges[first], edges[min(bisect_left(edges, span.end), len(edges) - 1)])


def _stops_before(stops: Sequence[int], span: Span) -> bool:
    return stops[bisect_right(stops, span.start) - 1] >= span.start - 2
