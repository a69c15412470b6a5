"""Word's old binary format.

office_oxide gives the text as Word shows it, with colours and indents. It knows neither styles
nor where a note's mark stands, so those come from anydoc, which would keep tracked deletions.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

import office_oxide

from plagscope.model import Document
from plagscope.read.looks import WHITE, Look
from plagscope.read.outline import NoteMark, Paragraph, outline_of, paragraphs, pictures_of
from plagscope.read.pictures import add_pictures
from plagscope.read.prose import Prose, note_mark

_TWIPS_PER_POINT = 20
_CONTEXT = 24


def read(data: bytes) -> Document:
    outline = outline_of(data, ("doc",))
    with office_oxide.Document.from_bytes(data, "doc") as file:
        sections = file.to_ir()["sections"]
    writer = _Writer(list(paragraphs(outline.blocks)))
    for section in sections:
        for paragraph, in_a_box in _paragraphs(section.get("elements")):
            writer.write(paragraph, in_a_box)
    prose = writer.prose
    for note in outline.notes:
        prose.add(f"{note_mark(writer.number_of(note.id))} ")
        for own in paragraphs(note.blocks):
            prose.add(own.text)
            prose.end_paragraph()
    margins = (
        " ".join(_text(paragraph) for paragraph, _ in _paragraphs(part))
        for section in sections
        for name, part in section.items()
        if name.endswith(("header", "footer"))
    )
    for margin in dict.fromkeys(margins):
        prose.add_if_prose(margin)
    add_pictures(prose, pictures_of(outline))
    return prose.document()


def _paragraphs(node: Any, in_a_box: bool = False) -> Iterator[tuple[dict[str, Any], bool]]:
    if isinstance(node, list):
        for child in node:
            yield from _paragraphs(child, in_a_box)
    elif isinstance(node, dict):
        kind = node.get("type")
        if kind in ("paragraph", "heading"):
            yield node, in_a_box
        elif kind not in ("footnote", "endnote", "image"):
            yield from _paragraphs(list(node.values()), in_a_box or kind is not None)


def _runs(paragraph: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    for run in paragraph.get("content") or ():
        yield "\n" if run.get("type") == "line_break" else run.get("text") or "", run


def _text(paragraph: dict[str, Any]) -> str:
    return "".join(text for text, _ in _runs(paragraph))


def _key(text: str) -> str:
    return "".join(text.split())


class _Writer:
    def __init__(self, outline: list[Paragraph]) -> None:
        self.prose = Prose()
        self._quoted = {_key(own.text) for own in outline if own.quoted}
        self._marks = deque(_marks(outline))
        self._numbers: dict[str, int] = {}

    def number_of(self, note: str) -> int:
        return self._numbers.setdefault(note, len(self._numbers) + 1)

    def write(self, paragraph: dict[str, Any], in_a_box: bool) -> None:
        text = _text(paragraph)
        marks = self._marks_in(_key(text))
        letters = 0
        for piece, run in _runs(paragraph):
            hidden = _look(run, in_a_box or bool(paragraph.get("background_color"))).is_hidden
            for character in piece if marks else [piece]:
                self.prose.add(character, hidden)
                letters += not character.isspace()
                while marks and marks[0][0] == letters:
                    self.prose.add(note_mark(self.number_of(marks.popleft()[1])))
        hangs = (paragraph.get("first_line_indent_twips") or 0) < 0
        indent = 0 if hangs or in_a_box else paragraph.get("indent_left_twips") or 0
        self.prose.end_paragraph(_key(text) in self._quoted, indent / _TWIPS_PER_POINT)

    def _marks_in(self, key: str) -> deque[tuple[int, str]]:
        """After how many of the paragraph's letters each of the next notes is marked."""
        found: deque[tuple[int, str]] = deque()
        position = 0
        # A mark whose context is gone, as in deleted text, must not hold up the rest.
        while ahead := [
            (skipped, place + len(context))
            for skipped, (context, _) in zip(range(3), self._marks, strict=False)
            if (place := key.find(context, max(0, position - len(context)))) >= 0
        ]:
            skipped, position = ahead[0]
            for _ in range(skipped):
                self._marks.popleft()
            found.append((position, self._marks.popleft()[1]))
        return found


def _marks(outline: Iterable[Paragraph]) -> Iterator[tuple[str, str]]:
    """Each note, after the letters that come before its mark."""
    for paragraph in outline:
        before = ""
        for piece in paragraph.pieces:
            if not isinstance(piece, NoteMark):
                before = (before + _key(piece))[-_CONTEXT:]
            elif before:
                yield before, piece.note


def _look(run: dict[str, Any], may_be_shaded: bool) -> Look:
    half_points, colour = run.get("font_size_half_pt"), run.get("color")
    return Look(
        points=half_points / 2 if half_points else None,
        colour=tuple(colour) if colour else None,
        background=None if may_be_shaded or run.get("highlight") else WHITE,
    )
