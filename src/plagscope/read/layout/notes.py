"""Lift footnotes out of the lines that they interrupt, and put their marks in brackets."""

import re
from collections import Counter

from plagscope.read.layout.lines import Line, Sheet, Word
from plagscope.read.prose import note_mark

_OPENING = re.compile(r"(\d{1,3}|[*∗†‡])\.?(?!\d)")
_CLOSING_MARKS = '.,;:!?)”’"'
_SMALLER = 0.94
_RAISED = 0.87


def with_notes_apart(pages: list[Sheet]) -> list[Sheet]:
    heights: Counter[float] = Counter()
    for page in pages:
        for line in page.lines:
            heights[round(line.height, 1)] += len(line.words)
    # In a law review the notes outweigh the text.
    body = max((own for own in heights if 4 * heights[own] >= heights.total()), default=0)
    parted: list[Sheet] = []
    for page in pages:
        if parted and parted[-1].notes:
            page = _without_continuation(page, parted[-1].notes[-1], body)
        parted.append(_parted(page, body))
    return parted


def _parted(page: Sheet, body: float) -> Sheet:
    marks = [word for line in page.lines for word in line.words[1:] if _may_be_mark(word, line)]
    marks += [line.words[0] for line in page.lines if _ends_in_mark(line)]
    lines: list[Line] = []
    notes: list[list[Line]] = []
    rewritten: dict[int, Word] = {}
    for line in page.lines:
        opening = _OPENING.match(line.text)
        mark = _mark_for(opening[1], line, marks) if opening else None
        if opening and mark and _is_at_the_foot(line, page.lines, body):
            marks.remove(mark)
            if opening[1].isdecimal():
                rewritten[id(mark)] = _bracketed(mark, opening[1])
                line = _headed(line, opening)
            notes.append([line])
        elif notes and _is_under(line, notes[-1][-1]):
            notes[-1].append(line)
        else:
            lines.append(line)
    if not notes:
        return page
    lines = [line._replace(words=[rewritten.get(id(w), w) for w in line.words]) for line in lines]
    return page._replace(lines=lines, notes=notes)


def _is_raised(word: Word, line: Line) -> bool:
    return word.digit_height is not None and word.digit_height < _RAISED * line.height


def _may_be_mark(word: Word, line: Line) -> bool:
    return _is_raised(word, line) or word.text.rstrip(_CLOSING_MARKS).endswith(tuple("*∗†‡"))


def _ends_in_mark(line: Line) -> bool:
    return _may_be_mark(line.words[0], line) and not _OPENING.fullmatch(line.words[0].text[:1])


def _mark_for(label: str, note: Line, marks: list[Word]) -> Word | None:
    above = (mark for mark in marks if mark.depth < note.depth - note.height)
    return next((mark for mark in above if mark.text.rstrip(_CLOSING_MARKS).endswith(label)), None)


def _is_at_the_foot(line: Line, lines: list[Line], body: float) -> bool:
    return (line.height < _SMALLER * body or _is_raised(line.words[0], line)) and all(
        other.height * _SMALLER < line.height for other in lines if _is_under(other, line)
    )


def _is_under(line: Line, above: Line) -> bool:
    return line.depth > above.depth and line.left < above.right and above.left < line.right + 30


def _bracketed(mark: Word, label: str) -> Word:
    start = mark.text.rindex(label)
    return mark.cut(0, start, note_mark(int(label)) + mark.text[start + len(label) :])


def _headed(line: Line, opening: re.Match[str]) -> Line:
    first = line.words[0]
    words = [first.cut(0, 0, note_mark(int(opening[1]))), first.cut(opening.end()), *line.words[1:]]
    return line._replace(words=[word for word in words if word.text])


def _without_continuation(page: Sheet, note: list[Line], body: float) -> Sheet:
    """The rest of a long note stands above the next page's own, and is added to `note`."""
    if note[-1].text[-1] in '.!?)”"' or note[-1].height >= _SMALLER * body:
        return page
    first = len(page.lines)
    while first and abs(page.lines[first - 1].height - note[-1].height) < 0.3:
        first -= 1
    last = first
    while last < len(page.lines) and not _OPENING.match(page.lines[last].text):
        last += 1
    if first == 0:
        return page
    note += page.lines[first:last]
    return page._replace(lines=[*page.lines[:first], *page.lines[last:]])
