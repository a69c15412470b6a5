"""Take running headers, page numbers and a publisher's invisible filler out of the text."""

import re
from collections import Counter
from math import inf

from plagscope.read.layout.lines import Line, Sheet

_MARGIN_SHARE = 0.13
_LINES_IN_A_MARGIN = 3
_WORDS_IN_A_BODY_LINE = 5
_PAGE_NUMBER = re.compile(r"\W*(page |p\. ?)?(#|[ivx]{1,6})( ?(of|/) ?#)?\W*", re.IGNORECASE)
_MOST_FILLER_WORDS = 30
_CODE = re.compile(r"\S*\d\S*|\W{4,}")


def without_filler(page: Sheet) -> Sheet:
    """Typesetters leave a job's name unseen in a margin, or a row of digits under a logo."""
    unseen = {
        id(line) for line in page.lines if all(w.hidden and all(w.hidden) for w in line.words)
    }
    seen = [line for line in page.lines if id(line) not in unseen]
    if not (unseen and seen):
        return page
    left, right = min(line.left for line in seen), max(line.right for line in seen)
    margin = _MARGIN_SHARE * page.height / 2
    filler = {
        id(line): len(line.words)
        for line in page.lines
        if id(line) in unseen
        and (
            line.right < left
            or line.left > right
            or not margin < line.depth < page.height - margin
            or all(len(word.text) > 3 and _CODE.fullmatch(word.text) for word in line.words)
        )
    }
    if sum(filler.values()) > _MOST_FILLER_WORDS:
        return page
    return page._replace(lines=[line for line in page.lines if id(line) not in filler])


def without_running_lines(pages: list[Sheet]) -> tuple[list[Sheet], str]:
    """The pages, and what was taken from them, each line once.

    A running line stands at a page's edge, and again at the same height on other pages.
    """
    edges = [_edge_lines(page) for page in pages]
    repeats = Counter(
        place
        for lines in edges
        for place in {
            (_pattern(line), round(line.depth) + shift) for line in lines for shift in range(-2, 3)
        }
    )
    needed = 2 if len(pages) < 8 else 3
    found = []
    for page, lines in zip(pages, edges, strict=True):
        running = {
            id(line)
            for line in lines
            if repeats[_pattern(line), round(line.depth)] >= needed
            or _PAGE_NUMBER.fullmatch(_pattern(line))
        }
        # From the middle outwards, so that a line which is given back can vouch for the next.
        for line in sorted(lines, key=lambda line: abs(line.depth - page.height / 2)):
            if id(line) in running and _adjoins(line, page, running):
                running.remove(id(line))
        found.append(running)
    # A line that is beside a body on no page heads nothing: it is the text of a short page.
    beside_a_body = {
        _kind(line)
        for page, running in zip(pages, found, strict=True)
        if len(running) < len(page.lines) or page.has_unread_parts
        for line in page.lines
        if id(line) in running
    }
    taken = {
        id(line): line
        for lines, running in zip(edges, found, strict=True)
        for line in lines
        if id(line) in running and _kind(line) in beside_a_body
    }
    cleaned = [
        page._replace(lines=[line for line in page.lines if id(line) not in taken])
        for page in pages
    ]
    worded = (line for line in taken.values() if len(line.words) >= _WORDS_IN_A_BODY_LINE)
    return cleaned, " ".join({_pattern(line): line.text for line in worded}.values())


def _edge_lines(page: Sheet) -> list[Line]:
    lines = sorted(page.lines, key=lambda line: line.depth)
    margin = _MARGIN_SHARE * page.height
    body = [line for line in lines if len(line.words) >= _WORDS_IN_A_BODY_LINE]
    left = min((line.left for line in body), default=-inf)
    right = max((line.right for line in body), default=inf)
    return [
        *(line for line in lines[:_LINES_IN_A_MARGIN] if line.depth < margin),
        *(line for line in lines[-_LINES_IN_A_MARGIN:] if line.depth > page.height - margin),
        # LaTeX sets a page's number far up from the edge.
        *(
            line
            for line in lines[-1:]
            if page.height - 2 * margin < line.depth <= page.height - margin
            and line.text.isdecimal()
            and line.left > left + 50
        ),
        *(line for line in lines if len(body) > 10 and (line.right < left or line.left > right)),
    ]


def _adjoins(line: Line, page: Sheet, running: set[int]) -> bool:
    """Whether it is part of the body, like a year that ends a paragraph on a line of its own."""
    return any(
        abs(other.left - line.left) < 1 and abs(other.depth - line.depth) < 1.6 * line.height
        for other in page.lines
        if id(other) not in running
    )


def _kind(line: Line) -> str:
    """Page numbers are all of one kind, be they Roman or Arabic."""
    return "#" if _PAGE_NUMBER.fullmatch(_pattern(line)) else _pattern(line)


def _pattern(line: Line) -> str:
    return re.sub(r"\d+", "#", line.text)
