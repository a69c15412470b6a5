"""Take running headers and page numbers out of the text, and put columns in order."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise

from plagscope.read.pdf.pages import Line, Page

_MARGIN_SHARE = 0.13
_LINES_IN_A_MARGIN = 3
_PAGE_NUMBER = re.compile(r"\W*(page |p\. ?)?(#|[ivx]{1,6})( ?(of|/) ?#)?\W*", re.IGNORECASE)
_GUTTER_HEIGHTS = 1.0
_WORDS_IN_A_COLUMN = 3


def without_running_lines(pages: list[Page]) -> list[Page]:
    """A running line stands at a page's edge, and again at the same height on other pages."""
    edges = [_edge_lines(page) for page in pages]
    repeats = Counter(
        place
        for sides in edges
        for place in {
            (_pattern(line), round(line.depth) + shift)
            for side in sides
            for line in side
            for shift in range(-2, 3)
        }
    )
    needed = 2 if len(pages) < 8 else 3
    cleaned = []
    for page, sides in zip(pages, edges, strict=True):
        running = set()
        for side in sides:
            for line in side:
                pattern = _pattern(line)
                is_number = _PAGE_NUMBER.fullmatch(pattern) and _stands_apart(line, page)
                if is_number or repeats[pattern, round(line.depth)] >= needed:
                    running.add(id(line))
        cleaned.append(
            replace(page, lines=[line for line in page.lines if id(line) not in running])
        )
    # Copies of one short page repeat everything, and are text all the same.
    has_body = any(page.lines or page.has_drawing for page in cleaned)
    return cleaned if has_body else pages


def _edge_lines(page: Page) -> tuple[list[Line], list[Line]]:
    lines = sorted(page.lines, key=lambda line: line.depth)
    margin = _MARGIN_SHARE * page.height
    return (
        [line for line in lines[:_LINES_IN_A_MARGIN] if line.depth < margin],
        [line for line in lines[-_LINES_IN_A_MARGIN:] if line.depth > page.height - margin],
    )


def _stands_apart(line: Line, page: Page) -> bool:
    """Unlike a year that ends a paragraph on a line of its own."""
    return not any(
        0 < abs(other.depth - line.depth) and abs(other.left - line.left) < 1  # noqa: SIM300
        for other in page.lines
        if abs(other.depth - line.depth) < 1.6 * line.height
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
