"""OpenDocument text, through odfdo."""

from collections import deque
from typing import Any, NamedTuple

import odfdo
from lxml import etree
from odfdo.element import ODF_NAMESPACES

from plagscope.model import Document
from plagscope.read.looks import Look, parse_colour, parse_points
from plagscope.read.office import packed, text_parts
from plagscope.read.prose import Prose, is_quote_style, note_mark
from plagscope.read.refusals import SAVE_AS, Refusal, encrypted

_NOT_TEXT = {
    "text:tracked-changes",
    "text:ruby-text",
    "text:note-citation",
    "text:number",
    "office:annotation",
    "office:binary-data",
    "office:forms",
    "svg:title",
    "svg:desc",
}
_SPACES = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
_FAMILIES = {
    "text:p": ("paragraph", "text:style-name"),
    "text:h": ("paragraph", "text:style-name"),
    "text:span": ("text", "text:style-name"),
    "table:table-cell": ("table-cell", "table:style-name"),
    "table:table-row": ("table-row", "table:style-name"),
    "table:table": ("table", "table:style-name"),
}
_STYLE_DEPTH = 20


def read(data: bytes) -> Document:
    parts = text_parts(data)
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise encrypted()
    for name in parts.keys() & {"content.xml", "styles.xml"}:
        parts[name] = _without_extensions(parts[name])
    file = odfdo.Document(packed(parts))
    if file.body.tag != "office:text":
        raise Refusal("unsupported: an OpenDocument file that is not a text", SAVE_AS)
    return _Writer(file).document()


def _without_extensions(part: bytes) -> bytes:
    """The standard lets programs add markup of their own, on which odfdo stops."""
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    root = etree.fromstring(part, parser)
    declared = {uri for _, (_, uri) in etree.iterwalk(root, events=["start-ns"])}
    if foreign := [f"{{{uri}}}*" for uri in declared - set(ODF_NAMESPACES.values())]:
        etree.strip_tags(root, *foreign)
        etree.strip_attributes(root, *foreign)
    cleaned: bytes = etree.tostring(root)
    return cleaned


class _Style(NamedTuple):
    properties: dict[str, str]
    quoted: bool


class _Writer:
    def __init__(self, file: Any) -> None:
        self._body = file.body
        self._prose = Prose()
        self._definitions = {
            (style.get_attribute("style:family"), style.get_attribute("style:name")): style
            for part in (file.styles, file.content)
            for style in part.get_elements("//style:style")
        }
        self._styles: dict[tuple[str, str | None], _Style] = {}
        self._notes = 0
        # Notes and frames are anchored in the middle of sentences, so they wait until the end.
        self._asides: deque[tuple[str, Any, Look]] = deque()

    def document(self) -> Document:
        self._write(self._body, Look())
        while self._asides:
            mark, element, look = self._asides.popleft()
            self._prose.add(f"{mark} ")
            self._write_inside(element, look)
            self._prose.end_paragraph()
        return self._prose.document()

    def _write(self, element: Any, look: Look, in_list: bool = False) -> None:
        tag = element.tag
        if tag in _SPACES:
            self._prose.add(_SPACES[tag])
        elif tag == "text:note":
            self._notes += 1
            self._prose.add(note_mark(self._notes))
            self._asides.append((note_mark(self._notes), element, Look()))
        elif tag.startswith("draw:"):
            self._asides.append(("", element, Look(background=None)))
            if element.get_element("draw:image") is not None:
                sides = (element.get_attribute_string(side) for side in ("svg:width", "svg:height"))
                self._prose.add_picture(*(parse_points(side) or 0 for side in sides))
        elif tag not in _NOT_TEXT:
            family, attribute = _FAMILIES.get(tag, ("", "text:style-name"))
            style = self._style(family, element.get_attribute_string(attribute))
            in_list = in_list or tag == "text:list"
            self._write_inside(element, _restyled(look, style.properties), in_list)
            if family == "paragraph":
                self._prose.end_paragraph(style.quoted, 0 if in_list else _indent(style))

    def _write_inside(self, element: Any, look: Look, in_list: bool = False) -> None:
        self._prose.add_flowing(element.text or "", look.is_hidden)
        for child in element.children:
            self._write(child, look, in_list)
            self._prose.add_flowing(child.tail or "", look.is_hidden)

    def _style(self, family: str, name: str | None, depth: int = 0) -> _Style:
        key = (family, name)
        if key not in self._definitions or depth > _STYLE_DEPTH:
            return _Style({}, quoted=False)
        if key not in self._styles:
            definition = self._definitions[key]
            parent_name = definition.get_attribute_string("style:parent-style-name")
            parent = self._style(family, parent_name, depth + 1)
            properties = dict(parent.properties)
            for group in definition.children:
                properties |= group.attributes
            self._styles[key] = _Style(properties, parent.quoted or is_quote_style(name))
        return self._styles[key]


def _restyled(look: Look, properties: dict[str, str]) -> Look:
    if "text:display" in properties:
        look = look._replace(concealed=properties["text:display"] == "none")
    if "fo:font-size" in properties:
        look = look._replace(points=parse_points(properties["fo:font-size"]))
    if "fo:color" in properties:
        look = look._replace(colour=parse_colour(properties["fo:color"]))
    if properties.get("draw:fill", "none") != "none":
        look = look._replace(background=None)
    if background := parse_colour(properties.get("fo:background-color")):
        look = look._replace(background=background)
    return look


def _indent(style: _Style) -> float:
    hangs = (parse_points(style.properties.get("fo:text-indent")) or 0) < 0
    return 0 if hangs else parse_points(style.properties.get("fo:margin-left")) or 0
