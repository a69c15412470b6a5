"""A web page saved with its pictures as one MIME message."""

from email import message_from_bytes

from plagscope.model import Document
from plagscope.read.html import from_markup
from plagscope.read.plain import decode
from plagscope.read.prose import Prose


def read(data: bytes) -> Document:
    pages, pictures = [], {}
    for part in message_from_bytes(data.lstrip()).walk():
        if isinstance(body := part.get_payload(decode=True), bytes):
            if part.get_content_type() == "text/html":
                pages.append(body)
            else:
                address = part.get("Content-Location") or part.get("Content-ID", "").strip("<>")
                pictures[_file_name(str(address))] = body
    if not pages:
        raise ValueError("no page")
    prose = Prose()
    for page in pages:
        prose.include(from_markup(decode(page), lambda own: pictures.get(_file_name(own), b"")))
    return prose.document()


def _file_name(address: str) -> str:
    return address.removeprefix("cid:").rpartition("/")[2]
