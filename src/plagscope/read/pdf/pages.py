"""One page's words, with their places, in the order in which they are drawn."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from plagscope.read.pdf.visibility import Box, Sight
from plagscope.read.plain import without_surrogates

LINE_END_HYPHEN = "\x02"
"""PDFium's mark for a hyphen that may have split a word. It leaves the line break after it out."""

_WORD = re.compile(r"[^\s\x02]*\x02|[^\s\x02]+")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_PATHS_IN_A_DRAWING = 50


class Word(NamedTuple):
    text: str
    left: float
    right: float
    hidden: tuple[bool, ...]
    """For each character; empty if all can be seen."""


class Line(NamedTuple):
    words: list[Word]
    depth: float
    """From the top of the page to the line's foot, in points."""
    height: float

    @property
    def left(self) -> float:
        return min(self.words[0].left, self.words[-1].left)

    @property
    def right(self) -> float:
        return max(self.words[0].right, self.words[-1].right)


@dataclass(frozen=True)
class Page:
    lines: list[Line] = field(default_factory=list)
    height: float = 0
    picture_share: float = 0
    has_drawing: bool = False
    has_ocr_layer: bool = False
    is_damaged: bool = False


def read_page(file: Any, number: int) -> Page:
    try:
        with closing(file[number]) as page, closing(page.get_textpage()) as text:
            return _read(page, text.raw)
    except pdfium.PdfiumError:
        return Page(is_damaged=True)


def _read(page: Any, text: Any) -> Page:
    drawn = list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH]))
    pictures = [_on_page(item) for item in drawn if item.type == raw.FPDF_PAGEOBJ_IMAGE]
    width, height = page.get_size()
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in pictures)
    share = covered / max(width * height, 1)
    codes = (raw.FPDFText_GetUnicode(text, i) for i in range(raw.FPDFText_CountChars(text)))
    characters = "".join(chr(code) if 0 < code <= 0x10FFFF else "\ufffd" for code in codes)
    sight = Sight(page, text, pictures)
    return Page(
        lines=list(_lines(page, text, characters, sight.hidden(characters))),
        height=height,
        picture_share=share,
        # Text turned into outlines is a drawing too.
        has_drawing=share > 0.05 or len(drawn) >= _PATHS_IN_A_DRAWING,
        has_ocr_layer=sight.saw_ocr_layer,
    )


def _lines(page: Any, text: Any, characters: str, hidden: list[bool]) -> Iterator[Line]:
    upright = _upright(page)
    rectangle = raw.FS_RECTF()

    def box(index: int) -> Box:
        raw.FPDFText_GetLooseCharBox(text, index, rectangle)
        found = (rectangle.left, rectangle.bottom, rectangle.right, rectangle.top)
        return found if upright is None else upright.on_rect(*found)

    left, bottom, right, top = page.get_bbox()
    page_top = top if upright is None else upright.on_rect(left, bottom, right, top)[3]
    line = None
    for found in _WORD.finditer(characters):
        first, last = box(found.start()), box(found.end() - 1)
        word = _word(found[0], first, last, hidden[found.start() : found.end()])
        depth, height = page_top - first[1], first[3] - first[1]
        if line is None or abs(depth - line.depth) > 0.6 * max(height, line.height):
            if line:
                yield line
            line = Line([], depth, height)
        elif height > line.height and len(line.words) == 1:
            # The first word was a raised note mark.
            line = Line(line.words, depth, height)
        line.words.append(word)
    if line:
        yield line


def _word(text: str, first: Box, last: Box, hidden: list[bool]) -> Word:
    spelling = text if text.isascii() else without_surrogates(text).translate(_LIGATURES)
    if len(spelling) != len(text):
        hidden = [all(hidden)] * len(spelling)
    flags = tuple(hidden) if any(hidden) else ()
    return Word(spelling, min(first[0], last[0]), max(first[2], last[2]), flags)


def _upright(page: Any) -> Any | None:
    """The turn that shows the page as a viewer does, if it needs one."""
    degrees = page.get_rotation()
    return pdfium.PdfMatrix().rotate(degrees) if degrees else None


def _on_page(item: Any) -> Box:
    bounds: Box = item.get_bounds()
    while item := item.container:
        bounds = item.get_matrix().on_rect(*bounds)
    return bounds
