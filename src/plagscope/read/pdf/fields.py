"""Text that is typed into a form, or onto a page, and so is no part of the page itself."""

import ctypes
from collections.abc import Iterator
from typing import Any

from pypdfium2 import raw


def typed_onto(page: Any) -> Iterator[str]:
    form = page.formenv
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, number)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        text = ""
        if kind == raw.FPDF_ANNOT_FREETEXT:
            text = _string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
        elif kind == raw.FPDF_ANNOT_WIDGET:
            if (
                form
                and raw.FPDFAnnot_GetFormFieldType(form, annotation) == raw.FPDF_FORMFIELD_TEXTFIELD
            ):
                text = _string(raw.FPDFAnnot_GetFormFieldValue, form, annotation)
            elif _string(raw.FPDFAnnot_GetStringValue, annotation, b"FT") == "Tx":
                # Merging files can lose the list of fields, and leave the fields.
                text = _string(raw.FPDFAnnot_GetStringValue, annotation, b"V")
        raw.FPDFPage_CloseAnnot(annotation)
        if text.strip():
            yield text.replace("\r\n", "\n").replace("\r", "\n")


def _string(getter: Any, *arguments: object) -> str:
    size = getter(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    getter(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return buffer.raw[:-2].decode("utf-16-le", "replace")
