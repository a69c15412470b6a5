"""Who a text says that it is by."""

from typing import NamedTuple

import regex

from plagscope.text.citations import NAME, YEAR

_HEAD_CHARACTERS, _HEAD_LINES, _LONGEST_LINE = 2000, 12, 400
_PERSON = (
    rf"(?P<given>\p{{Lu}}\.|{NAME})(?:[\s-]?\p{{Lu}}\.|\s{NAME}(?=\s\p{{Lu}})){{0,2}}\s?"
    rf"(?:(?:van|von|de|der|da|di|del|al)\s){{0,2}}(?P<surname>{NAME})"
)
_MARKS = r"(?:\s?[\d¹²³⁴-⁹](?:,[\d¹²³⁴-⁹])*(?!\d))?(?:,?\s?[*†‡✉])*"
_BYLINE = regex.compile(
    rf"[\s*_]*(?P<by>(?i:by|authors?:)\s)?{_PERSON}{_MARKS}"
    rf"(?:(?:,?\sand\s|,?\s&\s|[,;·]\s?|\s·\s){_PERSON}{_MARKS}){{0,40}}(?=[\s*_]*$|[,.(]|\s\()"
)
INSTITUTION = regex.compile(
    r"\b(?:Universi\w+|Department|Dept\.|Institut\w*|School|Faculty|Laborator\w+|College|Cent(?:re|er)"
    r"|Hospital|Academy|Division)\b"
)
_NOT_A_PERSON = regex.compile(
    rf"{INSTITUTION.pattern}|\b(?:The|An?|Of|In|On|Journal|Review|Research|Article|Paper|Open|Original"
    r"|Chapter|Essay|Student|Word|Received|Published|Volume|United|New)\b"
)
_DATED = regex.compile(rf"[,\s(]+{YEAR}")


class Person(NamedTuple):
    initial: str
    surname: str


def authors_named(text: str) -> list[Person]:
    """From a line of names near the top. Two words with capitals might be a heading, so are not."""
    lines = [line for line in text[:_HEAD_CHARACTERS].splitlines() if line.strip()][:_HEAD_LINES]
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=False)):
        found = _BYLINE.match(line) if len(line) <= _LONGEST_LINE else None
        if found is None:
            continue
        names = zip(found.captures("given"), found.captures("surname"), strict=True)
        people = [name for name in names if not _NOT_A_PERSON.search(" ".join(name))]
        is_plain = (
            any(given.endswith(".") for given, _ in people)
            or (len(people) > 1 and not line[found.end() :].strip(" *_"))
            or _DATED.match(line, found.end())
            or INSTITUTION.search(below[:80])
        )
        if people and (found["by"] or (number and is_plain)):
            return [Person(given[0], surname) for given, surname in people]
    return []
