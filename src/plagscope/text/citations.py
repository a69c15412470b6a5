"""What a citation looks like in running text. Every repeat is bounded, so scans are linear."""

import regex

from plagscope.model import Span

YEAR = r"(?<!\d)(?:(?:1[4-9]|20)\d\d[a-z]?(?!\d)|n\.\s?d\.|o\.\s?J\.|s\.\s?[df]\.)"
LINK = r"https?://\S|\bwww\.\w|\b(?i:doi):?\s?10\.\d"
_LETTER = r"[\p{L}\p{M}'’-]"
NAME = rf"(?:\p{{Lu}}{_LETTER}{{1,40}}+|\p{{Lo}}{_LETTER}{{0,40}}+)"
_PAGE = r"\b(?:pp?|S|ss?|pág|págs|с|стр|para|pages?|lines?)\.?\s{0,2}\d"
_SAME_PLACE = r"\b(?i:ibid|ibidem|ebd|op\.\s?cit|там\sже)\b"
_INSIDE = r"[^()（）\[\]]"
_OPEN, _CLOSE = r"[(（\[]", r"[)）\]]"

# A PDF shows a raised number as an ordinary one, joined to the mark before it.
NOTE_MARK = (
    r"(?<=\p{Ll}{3}[.,;:!?][”\"’]?|[\p{L}.,!?][”’]|\p{L}[.!?]\"|\d{4}\)?\.(?=\d+\s+\p{Lu}))"
    r"(?<!(?i:\b(?:fig|vol|para|chap))\.)\d{1,3}(?=\s|\Z)"
    r"|(?<=\p{P}|\p{L}{4})[¹²³⁴-⁹][⁰¹²³⁴-⁹]{0,2}"
)

_ANYWHERE = regex.compile(
    "|".join(
        (
            # (Smith, 2020), (Smith 45), (p. 4), (ibid.)
            rf"{_OPEN}(?={_INSIDE}{{1,200}}+{_CLOSE}){_INSIDE}{{0,40}}?"
            rf"(?:{NAME}{_INSIDE}{{0,80}}?{YEAR}|{_PAGE}|{_SAME_PLACE})",
            rf"\((?!(?:Fig|Tab|Abb|Eq|Section|Chapter|Appendix|Question|Part|Step|Week|Task))"
            rf"{NAME}{_INSIDE}{{0,40}}?\s\d{{1,3}}(?:[-–:.]\d{{1,3}}){{0,2}}\)",
            # Smith (2020), Smith et al. (2020: 4)
            rf"{_OPEN}(?<=(?:\p{{Lu}}{_LETTER}{{1,40}}|\p{{Lo}}|\bal\.)\s{{0,2}}.){YEAR}"
            rf"(?:[,:;，]{_INSIDE}{{0,40}})?{_CLOSE}",
            # [12], [3, 7-9], [^note], [Smi20]
            r"[\[［](?:\d{1,3}(?:[,;–-][^\[\]]{1,30})?|\^\w{1,20}|\p{Lu}[\p{L}+]{1,5}\d\d)[\]］]",
            NOTE_MARK,
            # A page alone, at the end of a sentence or a block quote: (108)
            r"\((?<=\S\s.)(?<!(?i:\b(?:eqs?\.?|equations?|in|and|from|by|to|of|see|aged?))\s.)"
            r"\d{1,3}(?:[-–]\d{1,3})?\)(?=[.,;]|[ \t]{0,4}(?:[\n\r\f]|\Z))",
            LINK,
        )
    ),
    regex.DOTALL,
)
# Too common elsewhere to pass for a citation, but plain enough straight after a quotation:
# a footnote's number, a bare page or name in brackets, a name after a dash.
_ATTACHED = regex.compile(
    r"[.,;]?[\d¹²³⁴-⁹]{1,3}(?!\w)|[.,;]?[∗†‡]"
    rf"|[.,]?\s{{0,2}}\((?:\d{{1,4}}(?:[-–]\d{{1,4}})?|{NAME}(?:,?\s(?:and\s|&\s)?{NAME}){{0,5}})\)"
    rf"|\.?\s{{0,8}}(?:>\s)?(?:—|–|--)\s?{NAME}[^\n]{{0,100}}?{YEAR}"
)
_BRACKETS = regex.compile(rf"{_OPEN}{_INSIDE}{{0,200}}{_CLOSE}")


def citation_spans(text: str) -> list[Span]:
    return [
        Span(*(_BRACKETS.match(text, found.start()) or found).span())
        for found in _ANYWHERE.finditer(text)
    ]


def citation_attached(text: str, position: int) -> bool:
    """Whether what stands straight after a quotation that ends at `position` cites it."""
    return _ATTACHED.match(text, position) is not None
