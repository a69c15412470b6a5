"""What a DOCX file shows beside its running text: pictures, embedded files, headers, diagrams."""

import re
from collections.abc import Callable, Iterable, Iterator
from posixpath import split
from typing import Any
from zipfile import BadZipFile

from lxml import etree

from plagscope.model import Document
from plagscope.read import plain
from plagscope.read.formats import parse
from plagscope.read.kinds import HEAD_BYTES, identify
from plagscope.read.looks import parse_points
from plagscope.read.office import Attachments, parsed, target_of
from plagscope.read.pictures import Picture
from plagscope.read.prose import Prose, is_prose
from plagscope.read.refusals import COMMENTS, Refusal

UNREAD = (
    "Some text lies in an embedded part that could not be read. "
    "Open the file and save it again, as DOCX or PDF."
)
_EMUS_PER_POINT = 12_700
_DIAGRAM = re.compile(r"word/(diagrams/data|charts/chart|drawings/drawing)\d*\.xml")
_EMBEDDED_DOCUMENT = re.compile(r"Word\.|AcroExch|Acrobat|PowerPoint|(?i:opendocument\.Writer)")
_EMBEDDABLE = {"HTML", "MHTML", "RTF"}


class Package:
    def __init__(self, parts: dict[str, bytes], attachments: Attachments) -> None:
        self._parts = parts
        self._attachments = attachments
        self._links: dict[str, dict[str, str]] = {}

    def pictures(self, part: str, root: Any) -> list[Picture]:
        return [
            Picture(self._attachments.get(self._target(part, image)), _size(image))
            for image in root.iter("{*}blip", "{*}imagedata", "{*}pic")
            if image.find(".//{*}blip") is None
            # That of an embedded object only shows the object.
            if next(image.iterancestors("{*}object"), None) is None
        ]

    def embedded(
        self, part: str, chunk: Any, read_docx: Callable[[bytes], Document]
    ) -> Document | None:
        """Web programs make a DOCX by wrapping another file, which Word converts on opening."""
        name = self._target(part, chunk)
        data = self._attachments.get(name)
        try:
            format = identify(re.sub(r"\.(dat|bin|xml)$", ".docx", name), data[:HEAD_BYTES])
            if format == "DOCX":
                return read_docx(data)
            if format == "TXT":
                return plain.read(data)
            return parse(format, data) if format in _EMBEDDABLE else None
        except (Refusal, BadZipFile):
            return None

    def prose_outside_the_body(self, roots: Iterable[Any], prose: Prose) -> Iterator[str]:
        """Each part's text. What cannot be read is noted in `prose`."""
        diagrams = [parsed(part) for name, part in self._parts.items() if _DIAGRAM.fullmatch(name)]
        texts: dict[str, None] = {}
        for root in (*roots, *diagrams):
            kind = etree.QName(root).localname
            if kind in ("hdr", "ftr") or root in diagrams:
                texts[_text(root)] = None
            elif kind == "comments" and is_prose(_text(root)):
                prose.warnings.append(COMMENTS)
            objects = (own.get("ProgID", "") for own in root.iter("{*}OLEObject"))
            if any(map(_EMBEDDED_DOCUMENT.match, objects)):
                prose.unchecked.append(UNREAD)
        return iter(texts)

    def _target(self, part: str, element: Any) -> str:
        if part not in self._links:
            folder, name = split(part)
            listing = self._parts.get(f"{folder}/_rels/{name}.rels")
            self._links[part] = {
                link.get("Id"): target_of(link.get("Target", ""), part)
                for link in (parsed(listing) if listing else ())
            }
        keys = (own for name, own in element.attrib.items() if name.endswith(("}embed", "}id")))
        return self._links[part].get(next(keys, ""), "")


def _text(root: Any) -> str:
    etree.strip_elements(root, "{*}Fallback")
    paragraphs: dict[Any, list[str]] = {}
    for piece in root.iter("{*}t"):
        paragraphs.setdefault(next(piece.iterancestors("{*}p"), root), []).append(piece.text or "")
    return " ".join(map("".join, paragraphs.values()))


def _size(image: Any) -> tuple[float, float] | None:
    for holder in image.iterancestors("{*}inline", "{*}anchor", "{*}shape", "{*}drawing"):
        if (extent := holder.find("{*}extent")) is not None:
            sides = extent.get("cx", ""), extent.get("cy", "")
            width, height = (int(s) / _EMUS_PER_POINT if s.isdecimal() else None for s in sides)
        else:
            style = dict(re.findall(r"([\w-]+)\s*:([^;]*)", holder.get("style", "")))
            width, height = parse_points(style.get("width")), parse_points(style.get("height"))
        return (width, height) if width and height else None
    return None
