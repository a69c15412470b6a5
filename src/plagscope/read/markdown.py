"""Markdown, read as it would be shown: without link targets and marks of emphasis."""

import re

from markdown_it import MarkdownIt

from plagscope.model import Document
from plagscope.read.html import from_markup
from plagscope.read.plain import decode

# Raw HTML stays text, so that a stray tag cannot swallow the rest. Past its nesting limit the
# parser would drop text without a word; with none, Python's own limit ends in a refusal.
_PARSER = MarkdownIt("js-default", {"maxNesting": 10_000}).disable(["reference", "image"])
_PICTURE = re.compile(r"data:image/[\w+.-]+;base64,[\w+/=]*")


def read(data: bytes) -> Document:
    return from_markdown(decode(data))


def from_markdown(text: str) -> Document:
    pictures = "".join(f'<img src="{address}">' for address in _PICTURE.findall(text))
    return from_markup(_PARSER.render(_PICTURE.sub("", text)) + pictures)
