"""HTML. All of a page's text is kept: guessing at its main content would leave a hiding place."""

from collections.abc import Mapping
from typing import NamedTuple

from lxml import etree

from plagscope.model import Document
from plagscope.read.looks import WHITE, Look, parse_colour, parse_points
from plagscope.read.plain import decode
from plagscope.read.prose import Prose

_NOT_TEXT = {"script", "style", "template", "title", "rt", "rp", "annotation", "iframe", "noembed"}
_BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details dialog div dl dt "  # noqa: SIM905
    "fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol "
    "option p pre section summary table td textarea th tr ul".split()
)


def read(data: bytes) -> Document:
    return from_markup(decode(data))


def from_markup(markup: str) -> Document:
    # Parser events, unlike a tree, have no limit on depth past which text would be dropped.
    parser = etree.HTMLParser(target=_Page(), encoding="utf-8", huge_tree=True)
    parser.feed(markup.encode() or b" ")
    document: Document = parser.close()
    return document


class _Context(NamedTuple):
    look: Look = Look()
    is_text: bool = True
    quoted: bool = False
    preformatted: bool = False
    indent: float = 0


class _Page:
    def __init__(self) -> None:
        self._prose = Prose()
        self._open = [_Context()]
        self._has_style_sheet = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        outer = self._open[-1]
        self._end_block(tag)
        if tag == "br":
            self._prose.add("\n")
        if tag == "style" or (tag == "link" and "stylesheet" in attributes.get("rel", "")):
            self._has_style_sheet = True
        style = _inline_style(attributes)
        indent = parse_points(style.get("margin-left") or style.get("padding-left"))
        self._open.append(
            _Context(
                _restyled(outer.look, style),
                outer.is_text and tag not in _NOT_TEXT,
                outer.quoted or tag == "blockquote",
                outer.preformatted or tag == "pre",
                (indent or 0) if tag == "p" and "text-indent" not in style else 0,
            )
        )

    def end(self, tag: str) -> None:
        self._end_block(tag)
        self._open.pop()

    def data(self, text: str) -> None:
        context = self._open[-1]
        if context.is_text:
            look = context.look
            # A style sheet, which is not read, may have darkened the page.
            if self._has_style_sheet and look.background == WHITE:
                look = look._replace(background=None)
            add = self._prose.add if context.preformatted else self._prose.add_flowing
            add(text, look.is_hidden)

    def close(self) -> Document:
        return self._prose.document()

    def _end_block(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._prose.end_paragraph(self._open[-1].quoted, self._open[-1].indent)


def _inline_style(attributes: Mapping[str, str]) -> dict[str, str]:
    """The `style` attribute, over the older attributes that it replaced."""
    style = {"display": "none"} if "hidden" in attributes else {}
    for attribute, name in (("color", "color"), ("bgcolor", "background")):
        if attribute in attributes:
            style[name] = attributes[attribute]
    for declaration in attributes.get("style", "").lower().split(";"):
        name, _, value = declaration.partition(":")
        name = "background" if name.strip() in ("background-color", "background-image") else name
        style[name.strip()] = value.replace("!important", "").strip()
    return style


def _restyled(look: Look, style: dict[str, str]) -> Look:
    if style.get("display") == "none" or style.get("visibility") == "hidden":
        look = look._replace(concealed=True)
    if "font-size" in style:
        look = look._replace(points=parse_points(style["font-size"]))
    if "color" in style:
        look = look._replace(colour=parse_colour(style["color"]))
    if style.get("background", "transparent") != "transparent":
        look = look._replace(background=parse_colour(style["background"]))
    return look
