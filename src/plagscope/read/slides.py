"""Presentations, slide by slide, with the speaker's notes."""

from plagscope.model import Document
from plagscope.read.office import text_parts
from plagscope.read.outline import outline_of, paragraphs, pictures_of
from plagscope.read.pictures import add_pictures
from plagscope.read.prose import Prose


def read(data: bytes) -> Document:
    if data.startswith(b"PK"):
        # For the limits that it enforces.
        text_parts(data)
    outline = outline_of(data, ("pptx", "ppt", "odp"))
    prose = Prose()
    for paragraph in paragraphs(outline.blocks):
        prose.add(paragraph.text)
        # What anydoc sets as a block quote is the speaker's notes.
        prose.end_paragraph()
    add_pictures(prose, pictures_of(outline))
    return prose.document()
