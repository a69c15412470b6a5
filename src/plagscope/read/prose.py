"""Gather what a reader finds into one text, keeping the offsets of what is special in it."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from plagscope.model import Document, Span

_QUOTE_STYLE = re.compile(r"quot(e|ation)|block.?text|zitat|citaat|citazione|\bcita\b", re.I)
_QUOTE_INDENT_POINTS = 20
_SHORTEST_INDENTED_QUOTE = 100
_LARGE_PICTURE_AREA = 0.3 * 595 * 842


def is_quote_style(name: str | None) -> bool:
    return _QUOTE_STYLE.search(name or "") is not None


def note_mark(number: int) -> str:
    """Shaped like a numbered citation, which is what a note after a quotation usually is."""
    return f"[{number}]"


class _Paragraph(NamedTuple):
    span: Span
    quoted: bool
    indent: float


class Prose:
    """Paragraphs come out trimmed, with one blank line between them."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._space = ""
        self._open_at: int | None = None
        self._paragraphs: list[_Paragraph] = []
        self._hidden: list[Span] = []
        self._page_starts: list[int] = []
        self._pages_without_text = 0
        self._large_pictures = 0

    def add(self, text: str, hidden: bool = False) -> None:
        ink = text.strip()
        if not ink:
            self._space += text
            return
        before, _, after = text.partition(ink)
        if self._open_at is None:
            space = "\n\n" if self._length else ""
            self._open_at = self._length + len(space)
        else:
            gap = self._space + before
            space = "\n" * min(gap.count("\n"), 2) or (" " if gap else "")
        start = self._length + len(space)
        if hidden:
            continues = self._hidden and self._hidden[-1].end == self._length
            self._hidden.append(
                Span(self._hidden.pop().start if continues else start, start + len(ink))
            )
        self._page_starts += [start] * self._pages_without_text
        self._pages_without_text = 0
        self._pieces += (space, ink)
        self._length = start + len(ink)
        self._space = after

    def add_flowing(self, text: str, hidden: bool = False) -> None:
        """For markup in which any run of white space is one space."""
        self.add(re.sub(r"[ \t\r\n\f]+", " ", text), hidden)

    def end_paragraph(self, quoted: bool = False, indent: float = 0) -> None:
        """`indent`, in points, is that of all its lines; list items should give none."""
        if self._open_at is not None:
            self._paragraphs.append(_Paragraph(Span(self._open_at, self._length), quoted, indent))
        self._open_at = None

    def add_picture(self, width: float, height: float) -> None:
        """Sizes are in points. A large picture may be a page of text, pasted in."""
        self._large_pictures += width * height >= _LARGE_PICTURE_AREA

    def start_page(self) -> None:
        self._pages_without_text += 1

    def document(self, unchecked: Sequence[str] = (), warnings: Sequence[str] = ()) -> Document:
        self.end_paragraph()
        if count := self._large_pictures:
            warnings = [*warnings, f"Large pictures: {count}. Any text in them was not checked."]
        return Document(
            name="",
            text="".join(self._pieces),
            page_starts=(*self._page_starts, *[self._length] * self._pages_without_text),
            hidden=tuple(self._hidden),
            block_quotes=self._block_quotes(),
            warnings=tuple(warnings),
            unchecked=tuple(unchecked),
        )

    def _block_quotes(self) -> tuple[Span, ...]:
        """Most writers set a quotation off by indenting it, not with a style."""
        lengths: Counter[int] = Counter()
        for span, _, indent in self._paragraphs:
            lengths[round(indent)] += span.length
        usual = min((i for i in lengths if lengths[i] * 5 >= lengths.total()), default=0)
        quotes: list[Span] = []
        continues = False
        for span, quoted, indent in self._paragraphs:
            is_set_off = indent >= usual + _QUOTE_INDENT_POINTS
            is_quote = quoted or (is_set_off and span.length >= _SHORTEST_INDENTED_QUOTE)
            if is_quote:
                quotes.append(Span(quotes.pop().start if continues else span.start, span.end))
            continues = is_quote
        return tuple(quotes)
