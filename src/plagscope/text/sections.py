"""A paper's sections, and the statements that every paper makes in much the same words."""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from plagscope.model import Document, Span
from plagscope.model.document import union
from plagscope.text.bylines import INSTITUTION
from plagscope.text.disguises import visible_text
from plagscope.text.footnotes import list_likeness

LONGEST_STATEMENT = 1500
_HEAD_CHARACTERS, _LONGEST_AFFILIATION = 3000, 600

# A heading alone sets nothing apart: an essay may have a section on funding. Each kind has its
# headings, and words of which the text under them must have one.
_STATEMENTS = {
    r"acknowledge?ments?": r"thank|grateful|indebted|acknowledge|support(?:ed)? (?:by|from)|funded",
    r"funding(?: information| statement| sources?)?|financial (?:support|disclosure)": (
        r"(?:work|study|research|project|article|authors?|\b[A-Z]\.?[A-Z]\.?) (?:\w+ ){0,3}"
        r"(?:supported|funded|financed|received|acknowledges?)|grant (?:no|number|agreement)"
        r"|not applicable|^\W*none"
    ),
    r"(?:declaration of )?(?:competing|conflicts? of) (?:financial )?interests?(?: statement)?"
    r"|disclosures?(?: statement)?|declarations? of interests?": (
        r"declares?|authors?\b|^\W*none|nothing to disclose"
    ),
    r"(?:data|code)(?: and \w+)? (?:availability|sharing|accessibility)(?: statement)?"
    r"|availability of (?:data|code)(?: and \w+)?": (
        r"available|deposited|repository|request|not applicable|included in"
    ),
    r"(?:credit )?author(?:s['’]?|ship)? contributions?(?: statement)?": (
        r"manuscript|conceptuali|conceived|authors?\b|\bdraft"
    ),
    r"ethic(?:s|al) (?:approval|statement|declarations?)(?: and consent to participate)?"
    r"|(?:informed )?consent(?: for publication| to participate| statement)?": (
        r"approved by|consent was|not applicable|not required|Helsinki"
    ),
    r"open access|licen[cs]e|copyright|rights and permissions|publisher['’]s note": (
        r"(?:this|the) (?:\w+ ){0,3}(?:article|work|paper) is|rights reserved|©|remains neutral"
    ),
    r"(?:author )?affiliations?|author (?:information|details)|correspond(?:ence|ing authors?)": (
        rf"{INSTITUTION.pattern}|@"
    ),
}
_SECTIONS = (
    r"abstract|summary|introduction|background|related work|literature review|theory"
    r"|(?:materials? and )?methods?(?: and materials)?|methodology|experiments?|results?"
    r"|results and discussion|findings|discussion|limitations|conclusions?|references"
    r"|bibliography|works cited|appendix(?: \w)?|supplementary \w+"
)
_OPENING = (
    r"(?<![^\n\r\f])[ \t#*_]{0,12}+(?:(?:\d{1,2}(?:\.\d{1,2}){0,2}|[IVX]{1,4})[.)]?[ \t]{1,4})?"
)
_LINE_END = r"[ \t*_:.]{0,8}+(?=[\n\r\f])"
_SECTION = regex.compile(rf"{_OPENING}(?P<name>{_SECTIONS}){_LINE_END}", regex.IGNORECASE)
_NUMBERED = regex.compile(
    r"(?<![^\n\r\f])(?:#{1,3}|\d{1,2}\.?)[ \t]{1,4}(?P<name>\p{Lu}[^\n\r\f.?!:…]{2,60}?)(?<!\d)"
    r"[ \t]*(?=[\n\r\f]\s{0,4}[^\n\r\f]{100})"
)
_PARAGRAPH = r"(?:[^\n\r\f]|(?>\r\n|[\n\r\f])(?![ \t]*[\n\r\f]))"
_UNDER_A_HEADING = [
    (
        regex.compile(
            # The heading stands alone, or runs into its paragraph.
            rf"{_OPENING}(?P<name>(?i:{headings}))(?:{_LINE_END}|[*_]{{0,2}}[:.—]|(?= \p{{Lu}}))"
            rf"[\s*_]{{0,12}}(?P<body>{_PARAGRAPH}{{1,{LONGEST_STATEMENT}}}+)"
        ),
        regex.compile(cues, regex.IGNORECASE),
    )
    for headings, cues in _STATEMENTS.items()
]
_BY_ITSELF = regex.compile(
    r"(?:This (?:work|study|research|project|paper) (?:was|is|has been) (?:\w+ ){0,2}"
    r"(?:supported|funded|financed) (?:in part )?by"
    r"|This (?:research|study|work) (?:received no|did not receive any) "
    r"|The (?:authors?|funders?) (?:declares?|reports? no|ha(?:ve|s|d) no) "
    r"|This (?:is an open[- ]access article|(?:article|work) is (?:licensed|distributed) under)"
    r"|The (?:data(?:sets?)?|code) [^.]{0,120}(?:are|is) (?:\w+ )?available (?:from|at|in|on|upon)"
    r"|Correspondence (?:and requests|should be|to)|©\s?(?:\d{4}|The Author))"
    rf"(?:(?![.!?]\s+\p{{Lu}}\p{{Ll}}){_PARAGRAPH}){{0,600}}+[.!?]?"
)
_LINE = regex.compile(r"\S[^\n\r\f]*")


class Section(NamedTuple):
    start: int
    name: str


def sections(document: Document) -> list[Section]:
    """In order. Each lasts until the next."""
    text = visible_text(document)
    headings = [*_SECTION.finditer(text), *_NUMBERED.finditer(text), *_headed(text)]
    by_start = {found.start(): " ".join(found["name"].split()) for found in headings}
    return sorted(map(Section._make, by_start.items()))


def statements(document: Document) -> list[Span]:
    """Affiliations, funding, interests, thanks, data statements, licences and the like."""
    text = visible_text(document)
    found = (Span(*each.span()) for each in [*_headed(text), *_BY_ITSELF.finditer(text)])
    return union([*found, *_affiliations(text)])


def _headed(text: str) -> Iterator[regex.Match[str]]:
    for pattern, cues in _UNDER_A_HEADING:
        yield from (found for found in pattern.finditer(text) if cues.search(found["body"]))


def _affiliations(text: str) -> Iterator[Span]:
    for line in _LINE.finditer(text, 0, _HEAD_CHARACTERS):
        is_an_address = "," in line[0] and list_likeness(line[0]) >= 0.65
        if len(line[0]) <= _LONGEST_AFFILIATION and is_an_address and INSTITUTION.search(line[0]):
            yield Span(*line.span())
