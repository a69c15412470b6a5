"""Gather what a reader finds into one text, keeping the offsets of what is special in it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from plagscope.model import Document, Span
from plagscope.model.document import covered
from plagscope.text.headings import is_references_heading

_QUOTE_STYLE = re.compile(r"quot(e|ation)|block.?text|zitat|citaat|citazione|\bcita\b", re.I)
_QUOTE_INDENT_POINTS = 20
_SHORTEST_INDENTED_QUOTE = 100
_WORDS_IN_PROSE = 20
_WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]{2}|[^\W\d_]{2,}")


def is_prose(text: str, fewest_words: int = _WORDS_IN_PROSE) -> bool:
    """Whether a header, an equation or the like holds more than a name, a title or a formula."""
    return len(_WORD.findall(text)) >= fewest_words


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
        self._recognised: list[Span] = []
        self.unchecked: list[str] = []
        self.warnings: list[str] = []

    def add(self, text: str, hidden: bool = False, recognised: bool = False) -> None:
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
        for applies, spans in ((hidden, self._hidden), (recognised, self._recognised)):
            if applies:
                continues = spans and spans[-1].end == self._length
                spans.append(Span(spans.pop().start if continues else start, start + len(ink)))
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

    def add_references_heading(self) -> None:
        """Before what the format marks as a bibliography, which is otherwise known by its title."""
        self.end_paragraph()
        length = self._paragraphs[-1].span.length if self._paragraphs else 0
        tail = "".join(self._pieces[-2 * min(length, 100) - 1 :])
        if not is_references_heading(tail[len(tail) - length :]):
            self.add("References")
            self.end_paragraph()

    def add_if_prose(self, text: str) -> None:
        """For a part outside the body, which goes at the end."""
        if is_prose(text):
            self.end_paragraph()
            self.add_flowing(text)
            self.end_paragraph()

    def include(self, part: Document) -> None:
        """Another reader's result, as paragraphs of this text."""
        self.end_paragraph()
        self.unchecked += part.unchecked
        self.warnings += part.warnings
        marked = (*part.hidden, *part.recognised, *part.block_quotes)
        gaps = {found.start() for found in re.finditer("\n\n", part.text)}
        edges = {0, len(part.text), *gaps, *(edge for span in marked for edge in span)}
        quote_ends = {span.end for span in part.block_quotes}
        for piece in (Span(*pair) for pair in pairwise(sorted(edges))):
            hidden, recognised, quoted = (
                covered(piece, spans) > 0
                for spans in (part.hidden, part.recognised, part.block_quotes)
            )
            self.add(part.text[slice(*piece)], hidden, recognised)
            if piece.end in gaps or piece.end in quote_ends:
                self.end_paragraph(quoted)
        self.end_paragraph()

    def start_page(self) -> None:
        self._pages_without_text += 1

    def document(self, unchecked: Sequence[str] = (), warnings: Sequence[str] = ()) -> Document:
        self.end_paragraph()
        return Document(
            name="",
            text="".join(self._pieces),
            page_starts=(*self._page_starts, *[self._length] * self._pages_without_text),
            hidden=tuple(self._hidden),
            block_quotes=self._block_quotes(),
            warnings=tuple(dict.fromkeys((*self.warnings, *warnings))),
            unchecked=tuple(dict.fromkeys((*self.unchecked, *unchecked))),
            recognised=tuple(self._recognised),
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
