"""Take out the numbers that a manuscript or a court paper has beside its lines."""

from itertools import pairwise
from typing import NamedTuple

from plagscope.read.layout.lines import Line, Sheet, Word, is_on_line

_FEWEST = 3
_STEPS = (1, 2, 3, 4, 5, 10)
_MOST_PLACES = 40


class _Number(NamedTuple):
    value: int
    word: Word


def without_line_numbers(page: Sheet) -> Sheet:
    numbers = [
        _Number(int(word.text), word)
        for line in page.lines
        for word in {id(end): end for end in (line.words[0], line.words[-1])}.values()
        if word.text.isdecimal() and len(word.text) <= 5
    ]
    dropped = {
        id(number.word)
        for column in _columns(numbers)[:_MOST_PLACES]
        if _counts_lines(column, page.lines)
        for number in column
    }
    if not dropped:
        return page
    kept = ([word for word in line.words if id(word) not in dropped] for line in page.lines)
    return page._replace(
        lines=[
            line._replace(words=words, depth=words[0].depth, height=words[0].height)
            if words[0] is not line.words[0] and not line.recognised
            else line._replace(words=words)
            for line, words in zip(page.lines, kept, strict=True)
            if words
        ]
    )


def _columns(numbers: list[_Number]) -> list[list[_Number]]:
    columns: list[list[_Number]] = []
    for number in sorted(numbers, key=lambda number: number.word.left):
        if not columns or number.word.left > columns[-1][0].word.right + number.word.height:
            columns.append([])
        columns[-1].append(number)
    return [
        sorted(column, key=lambda number: number.word.depth)
        for column in columns
        if len(column) >= _FEWEST
    ]


def _counts_lines(column: list[_Number], lines: list[Line]) -> bool:
    """They rise evenly, stand clear of the text, and the text beside them runs on.

    A numbered list or table has the first two signs, but begins afresh at each number.
    """
    steps = [below.value - above.value for above, below in pairwise(column)]
    step = max(_STEPS, key=steps.count)
    if steps.count(step) < 0.7 * len(steps):
        return False
    own = {id(number.word) for number in column}
    left = min(number.word.left for number in column)
    right = max(number.word.right for number in column)
    top, bottom = column[0].word, column[-1].word
    rows = [
        words
        for line in sorted(lines, key=lambda line: line.depth)
        if top.depth - top.height < line.depth < bottom.depth + bottom.height
        and (words := [word for word in line.words if id(word) not in own])
    ]
    if any(word.left < right and left < word.right for words in rows for word in words):
        return False
    numbered = [
        (above, words)
        for above, words in pairwise(rows)
        if any(is_on_line(words[0].depth, words[0].height, n.word.depth, 0) for n in column)
    ]
    running_on = sum(_runs_on(above, words) for above, words in numbered)
    # On a page of references few lines run on, but more are numbered than a list would have.
    return running_on >= max(1, (0.25 if len(numbered) < 20 else 0.08) * len(numbered))


def _runs_on(above: list[Word], words: list[Word]) -> bool:
    return len(above) > 4 and not words[0].text[0].isupper() and above[-1].text[-1].isalpha()
