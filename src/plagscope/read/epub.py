"""EPUB: the HTML files that its spine lists, in that order."""

import re
from functools import partial

from plagscope.model import Document
from plagscope.read.html import from_markup
from plagscope.read.office import Attachments, parsed, target_of, text_parts
from plagscope.read.plain import decode
from plagscope.read.prose import Prose
from plagscope.read.refusals import ASK_AGAIN, Refusal

_LOST = f"A chapter is missing from the file, and was not checked. {ASK_AGAIN}"
# In HTML, unlike XHTML, these would stay open and swallow the chapter.
_SELF_CLOSED = re.compile(r"<(title|script|style|textarea|iframe|a)\b([^<>]*)/>")


def read(data: bytes) -> Document:
    parts = text_parts(data, (".xml", ".opf"))
    attachments = Attachments(data)
    contents = parsed(parts["META-INF/container.xml"]).find(".//{*}rootfile").get("full-path")
    package = parsed(parts[contents])
    items = {item.get("id"): item for item in package.iter("{*}item")}
    listed = (items[entry.get("idref")] for entry in package.iter("{*}itemref"))
    # A table of contents only repeats the headings.
    chapters = [
        target_of(item.get("href"), contents)
        for item in listed
        if "nav" not in item.get("properties", "").split()
    ]
    if locks := parts.get("META-INF/encryption.xml"):
        locked = {target_of(own.get("URI"), "") for own in parsed(locks).iter("{*}CipherReference")}
        if locked.intersection(chapters):
            raise Refusal("encrypted against copying (DRM)", "Ask for a copy without it.")
    prose = Prose()
    for name in dict.fromkeys(chapters):
        if chapter := attachments.get(name):
            markup = _SELF_CLOSED.sub(r"<\1\2></\1>", decode(chapter))
            prose.include(from_markup(markup, partial(_picture, attachments, name)))
        else:
            prose.unchecked.append(_LOST)
    return prose.document()


def _picture(attachments: Attachments, chapter: str, address: str) -> bytes:
    return attachments.get(target_of(address, chapter))
