"""Plain text in any usual encoding."""

import chardet

from plagscope.model import Document
from plagscope.read.refusals import SAVE_AS, Refusal


def decode(data: bytes) -> str:
    """The characters as they were saved, line ends included, without a byte order mark."""
    encoding = chardet.detect(
        data,
        # The first byte that is not ASCII may be the last one.
        max_bytes=len(data) + 1,
        prefer_superset=True,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise Refusal("binary data, not text", SAVE_AS)
    return data.decode(encoding, errors="replace")


def without_surrogates(text: str) -> str:
    """Escapes in JSON and RTF can spell half a character, which no UTF-8 file can hold."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def read(data: bytes) -> Document:
    text = decode(data)
    lost = text.count("\ufffd")
    warning = f"Characters that could not be read: {lost:,}. Save the file as UTF-8."
    return Document("", text, warnings=(warning,) if lost else ())
