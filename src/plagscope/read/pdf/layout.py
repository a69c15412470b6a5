"""Take running headers and page numbers out of the text, and put columns in order."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise
from math import inf

from plagscope.read.pdf.pages import Line, Page

_MARGIN_SHARE = 0.13
_LINES_IN_A_MARGIN = 3
_WORDS_IN_A_BODY_LINE = 5
_PAGE_NUMBER = re.compile(r"\W*(page |p\. ?)?(#|[ivx]{1,6})( ?(of|/) ?#)?\W*", re.IGNORECASE)
_GUTTER_HEIGHTS = 1.0
_WORDS_IN_A_COLUMN = 3


def without_running_lines(pages: list[Page]) -> list[Page]:
    """A running line stands at a page's edge, and again at the same height on other pages."""
    edges = [_edge_lines(page) for page in pages]
    repeats = Counter(
        place
        for lines in edges
        for place in {
            (_pattern(line), round(line.depth) + shift) for line in lines for shift in range(-2, 3)
        }
    )
    needed = 2 if len(pages) < 8 else 3
    cleaned = []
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
        cleaned.append(
            replace(page, lines=[line for line in page.lines if id(line) not in running])
        )
    # Copies of one short page repeat everything, and are text all the same.
    has_body = any(page.lines or page.has_drawing for page in cleaned)
    return cleaned if has_body else pages


def _edge_lines(page: Page) -> list[Line]:
    lines = sorted(page.lines, key=lambda line: line.depth)
    margin = _MARGIN_SHARE * page.height
    body = [line for line in lines if len(line.words) >= _WORDS_IN_A_BODY_LINE]
    left = min((line.left for line in body), default=-inf)
    right = max((line.right for line in body), default=inf)
    return [
        *(line for line in lines[:_LINES_IN_A_MARGIN] if line.depth < margin),
        *(line for line in lines[-_LINES_IN_A_MARGIN:] if line.depth > page.height - margin),
        *(line for line in lines if len(body) > 10 and (line.right < left or line.left > right)),
    ]


def _adjoins(line: Line, page: Page, running: set[int]) -> bool:
    """Whether it is part of the body, like a year that ends a paragraph on a line of its own."""
    return any(
        abs(other.left - line.left) < 1 and abs(other.depth - line.depth) < 1.6 * line.height
        for other in page.lines
        if id(other) not in running
    )


def _pattern(line: Line) -> str:
    return re.sub(r"\d+", "#", " ".join(word.text for word in line.words))


def in_reading_order(lines: list[Line]) -> list[Line]:
    """Most programs draw one column after another. Some draw each row across all of them."""
    rows = [_split_at_gaps(line) for line in lines]
    starts = Counter(round(cell.left / 3) for row in rows for cell in row[1:])
    gutters = sorted(3 * start - 3 for start, count in starts.items() if count >= 3)
    if not gutters:
        return lines

    def fits(row: list[Line]) -> bool:
        return not any(cell.left < gutter < cell.right for cell in row for gutter in gutters)

    ordered: list[Line] = []
    for is_in_columns, run in groupby(zip(lines, rows, strict=True), lambda pair: fits(pair[1])):
        whole, split = zip(*run, strict=True)
        if is_in_columns and _is_prose([row for row in split if len(row) > 1]):
            cells = [cell for row in split for cell in row]
            ordered += sorted(cells, key=lambda cell: sum(cell.left >= x for x in gutters))
        else:
            ordered += whole
    return ordered


def _split_at_gaps(line: Line) -> list[Line]:
    cells = [line._replace(words=line.words[:1])]
    for before, word in pairwise(line.words):
        if word.left - before.right > _GUTTER_HEIGHTS * line.height:
            cells.append(line._replace(words=[]))
        cells[-1].words.append(word)
    return cells


def _is_prose(rows: list[list[Line]]) -> bool:
    """A table or a numbered list has short cells, and is read across."""
    full = sum(all(len(cell.words) >= _WORDS_IN_A_COLUMN for cell in row) for row in rows)
    return full >= 3 and 2 * full > len(rows)
