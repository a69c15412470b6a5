"""A source that is a page of a web site: its main text, without menus and adverts.

A submission is never read so, as whatever is left out would be a hiding place.
"""

import re
from email import message_from_bytes
from typing import NamedTuple

import trafilatura

from plagscope.model import Document
from plagscope.read import html, mhtml
from plagscope.read.kinds import HEAD_BYTES, is_mime
from plagscope.read.plain import decode
from plagscope.read.wiki import NOT_PROSE

_FURNITURE = re.compile(r"<(?:nav|aside|footer|script|form)[\s>]|role=.navigation", re.IGNORECASE)


class Page(NamedTuple):
    document: Document
    title: str | None = None
    date: str | None = None


def read(data: bytes) -> Document:
    return with_details(data).document


def with_details(data: bytes) -> Page:
    is_saved = is_mime(data[:HEAD_BYTES])
    markup = decode(_first_page(data) if is_saved else data)
    found = trafilatura.bare_extraction(
        markup,
        with_metadata=True,
        favor_recall=True,
        prune_xpath=NOT_PROSE,
        date_extraction_params={"extensive_search": False, "original_date": True},
    )
    page = found if isinstance(found, trafilatura.settings.Document) else None
    if page and page.text and _FURNITURE.search(markup):
        text = "\n".join(filter(None, (page.text, page.comments)))
        document = Document("", text.replace("\n", "\n\n"))
    else:
        document = (mhtml if is_saved else html).read(data)
    return Page(document, page.title, page.date) if page else Page(document)


def _first_page(data: bytes) -> bytes:
    parts = message_from_bytes(data.lstrip()).walk()
    page = next(part for part in parts if part.get_content_type() == "text/html")
    return bytes(page.get_payload(decode=True))
