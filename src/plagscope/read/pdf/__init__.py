"""PDF, through PDFium: pages of words, put in reading order and joined into paragraphs."""

from collections.abc import Sequence
from itertools import groupby

import pypdfium2 as pdfium

from plagscope.model import Document
from plagscope.read.pdf.layout import in_reading_order, without_running_lines
from plagscope.read.pdf.pages import Page, read_page
from plagscope.read.pdf.paragraphs import to_prose
from plagscope.read.refusals import ASK_AGAIN, RUN_OCR, Refusal, damaged, encrypted

_LOCKED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
# A scanner's stamp or a page number does not make a page of text.
_MOST_LETTERS_ON_A_SCAN = 60
_GARBLED_SHARE = 0.3


def read(data: bytes) -> Document:
    try:
        file = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        raise (encrypted() if error.err_code in _LOCKED else damaged("PDF")) from error
    with file:
        pages = without_running_lines([read_page(file, number) for number in range(len(file))])
    faults = [_fault(page) for page in pages]
    texts = [
        [] if fault == "garbled" else in_reading_order(page.lines)
        for page, fault in zip(pages, faults, strict=True)
    ]
    if not any(lines and not fault for lines, fault in zip(texts, faults, strict=True)):
        if "picture" in faults:
            raise Refusal("no text layer: it is a scan or holds only pictures", RUN_OCR)
        if "garbled" in faults:
            raise Refusal("no readable text: its fonts do not say which letters they draw", RUN_OCR)
        if "damaged" in faults:
            raise damaged("PDF")

    unchecked = [
        f"{_listed([fault == kind for fault in faults])} not checked: {cause}. {remedy}"
        for kind, cause, remedy in (
            ("picture", "only an image, with no text layer", RUN_OCR),
            ("garbled", "the fonts do not say which letters they draw", RUN_OCR),
            ("damaged", "the file is damaged there", ASK_AGAIN),
        )
        if kind in faults
    ]
    if b"%%EOF" not in data.rpartition(b"endobj")[2]:
        unchecked.append(f"The file is cut short, so text may be missing. {ASK_AGAIN}")
    recognised = [page.has_ocr_layer for page in pages]
    warnings = []
    if any(recognised):
        warnings.append(f"{_listed(recognised)} read from a scan's text layer, which may err.")
    return to_prose(texts).document(unchecked, warnings)


def _fault(page: Page) -> str | None:
    text = "".join(word.text for line in page.lines for word in line.words)
    if page.is_damaged:
        return "damaged"
    if sum(not letter.isprintable() or letter == "\ufffd" for letter in text) > max(
        _GARBLED_SHARE * len(text), _MOST_LETTERS_ON_A_SCAN
    ):
        return "garbled"
    if page.picture_share > 0.4 and len(text) <= _MOST_LETTERS_ON_A_SCAN:
        return "picture"
    return "picture" if page.has_drawing and not text else None


def _listed(chosen: Sequence[bool]) -> str:
    """As in "Pages 2, 5-7 were"."""
    ranges = []
    for is_chosen, run in groupby(enumerate(chosen, start=1), key=lambda page: page[1]):
        first, *rest = (number for number, _ in run)
        if is_chosen:
            ranges.append(f"{first}-{rest[-1]}" if rest else str(first))
    return f"Page {ranges[0]} was" if sum(chosen) == 1 else f"Pages {', '.join(ranges)} were"
