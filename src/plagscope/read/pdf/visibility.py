"""Which of a page's characters a reader would not see."""

import ctypes
import math
from collections import defaultdict
from functools import cached_property
from typing import Any

from pypdfium2 import raw

from plagscope.read.looks import FAINTEST_CONTRAST, SMALLEST_LEGIBLE_POINTS, WHITE, is_faint
from plagscope.read.pdf.frame import Box

_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_RENDER_PIXELS = 1800
_SAMPLE = 8


class Sight:
    def __init__(self, page: Any, text: Any, pictures: list[Box]) -> None:
        self._page = page
        self._text = text
        self._pictures = pictures
        self.saw_ocr_layer = False

    def hidden(self, characters: str) -> list[bool]:
        # The characters of one text object share their colour, size and mode.
        objects: defaultdict[bytes, list[int]] = defaultdict(list)
        for index, character in enumerate(characters):
            if not character.isspace():
                objects[bytes(raw.FPDFText_GetTextObject(self._text, index))].append(index)
        hidden = [False] * len(characters)
        for indexes in objects.values():
            if self._is_hidden(indexes):
                for index in indexes:
                    hidden[index] = True
        return hidden

    def _is_hidden(self, indexes: list[int]) -> bool:
        first = indexes[0]
        item = raw.FPDFText_GetTextObject(self._text, first)
        if not item:
            return False
        red, green, blue, alpha = (ctypes.c_uint(255) for _ in range(4))
        raw.FPDFText_GetFillColor(self._text, first, red, green, blue, alpha)
        if raw.FPDFTextObj_GetTextRenderMode(item) in _UNPAINTED or alpha.value < FAINTEST_CONTRAST:
            if self._is_over_picture(indexes[len(indexes) // 2]):
                self.saw_ocr_layer = True
                return False
            # Design programs draw letters as shapes, and lay unpainted text over them.
            return self._leaves_no_mark(indexes)
        if is_faint((red.value, green.value, blue.value), WHITE):
            return self._leaves_no_mark(indexes)
        return self._is_tiny(first)

    def _is_tiny(self, index: int) -> bool:
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._text, index, matrix)
        points = abs(raw.FPDFText_GetFontSize(self._text, index)) * math.hypot(matrix.c, matrix.d)
        # A font with no name is a bitmap font, which keeps its true scale to itself.
        return (
            round(points, 1) <= SMALLEST_LEGIBLE_POINTS
            and raw.FPDFText_GetFontInfo(self._text, index, None, 0, None) > 1
            and not self._is_over_picture(index)
            and max(self._extent(index)) <= SMALLEST_LEGIBLE_POINTS
        )

    def _extent(self, index: int) -> tuple[float, float]:
        left, bottom, right, top = self._box(index)
        return right - left, top - bottom

    def _is_over_picture(self, index: int) -> bool:
        x, y, _, _ = self._box(index)
        return any(
            left <= x <= right and bottom <= y <= top for left, bottom, right, top in self._pictures
        )

    def _leaves_no_mark(self, indexes: list[int]) -> bool:
        """Only the rendered page tells white on white from white on a dark fill."""
        sample = indexes[:: math.ceil(len(indexes) / _SAMPLE)]
        return 2 * sum(self._is_blank(self._box(index)) for index in sample) > len(sample)

    def _is_blank(self, box: Box) -> bool:
        bitmap, pixels, places = self._rendering
        corners = places.to_bitmap(*box[:2]), places.to_bitmap(*box[2:])
        left, right = sorted(min(max(x, 0), bitmap.width) for x, _ in corners)
        top, bottom = sorted(min(max(y, 0), bitmap.height) for _, y in corners)
        # The outermost columns may hold the blur of a visible neighbour.
        trim = 1 if right - left > 4 else 0
        shades = b"".join(
            pixels[row * bitmap.stride + left + trim : row * bitmap.stride + right - trim]
            for row in range(top, bottom)
        )
        return not shades or max(shades) - min(shades) <= FAINTEST_CONTRAST

    @cached_property
    def _rendering(self) -> tuple[Any, bytes, Any]:
        scale = _RENDER_PIXELS / max(self._page.get_size())
        bitmap = self._page.render(
            scale=scale, grayscale=True, force_bitmap_format=raw.FPDFBitmap_Gray
        )
        return bitmap, bytes(bitmap.buffer), bitmap.get_posconv(self._page)

    def _box(self, index: int) -> Box:
        left, bottom, right, top = (ctypes.c_double() for _ in range(4))
        raw.FPDFText_GetCharBox(self._text, index, left, right, bottom, top)
        return left.value, bottom.value, right.value, top.value
