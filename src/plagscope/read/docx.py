"""DOCX. mammoth reads the text, after a pass that labels what it cannot see."""

from collections.abc import Iterable
from typing import Any

import mammoth.docx
from lxml import etree
from mammoth import documents

from plagscope.model import Document
from plagscope.read.docx_looks import hidden_runs
from plagscope.read.office import packed, text_parts
from plagscope.read.prose import Prose, is_quote_style, note_mark

_HIDDEN = "plagscope-hidden"
_DROP_CAP = "plagscope-drop-cap"
_TWIPS_PER_POINT = 20
_EMUS_PER_POINT = 12_700
_UNREAD = (
    "Some text lies in an embedded part that could not be read. "
    "Open the file and save it again, as DOCX or PDF."
)


def read(data: bytes) -> Document:
    parts = text_parts(data)
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
    roots = {
        name: etree.fromstring(part, parser)
        for name, part in parts.items()
        if name.startswith("word/") and name.count("/") == 1
    }
    by_kind = {etree.QName(root).localname: root for root in roots.values()}
    main, styles = by_kind["document"], by_kind.get("styles")
    for kind in by_kind.keys() & {"document", "footnotes", "endnotes"}:
        _simplify(by_kind[kind])
        _label(by_kind[kind], hidden_runs(by_kind[kind], styles, main))
    for name, root in roots.items():
        # mammoth spends most of a short essay's time on these.
        etree.strip_elements(root, "{*}latentStyles", "{*}rFonts", "{*}lang", "{*}tblStylePr")
        parts[name] = etree.tostring(root)

    tree = mammoth.docx.read(packed(parts)).value
    writer = _Writer()
    writer.write(tree.children)
    # mammoth passes over markup that it does not know, with the text inside.
    is_whole = writer.characters >= sum(len(text.text or "") for text in main.iter(_tag(main, "t")))
    for number, reference in enumerate(list(writer.notes), start=1):
        writer.prose.add(f"{note_mark(number)} ")
        writer.write(tree.notes.resolve(reference).body)
        writer.prose.end_paragraph()
    for extent in main.iter("{*}extent"):
        sides = (extent.get("cx", ""), extent.get("cy", ""))
        if all(map(str.isdecimal, sides)) and extent.getparent().find(".//{*}pic") is not None:
            writer.prose.add_picture(*(int(side) / _EMUS_PER_POINT for side in sides))
    is_whole = is_whole and main.find(".//{*}altChunk") is None
    return writer.prose.document([] if is_whole else [_UNREAD])


def _tag(element: Any, name: str) -> str:
    """Strict and transitional files differ in their namespace."""
    return f"{{{etree.QName(element).namespace}}}{name}"


def _simplify(root: Any) -> None:
    """Remove what is not the text as it now stands, and unwrap what mammoth would pass over."""
    deleted_rows = [mark.getparent().getparent() for mark in root.iterfind(".//{*}trPr/{*}del")]
    twice = [
        choice
        for choice in root.iter("{*}Choice")
        if choice.getparent().find("{*}Fallback") is not None
    ]
    for element in deleted_rows + twice:
        element.clear()
    etree.strip_elements(root, "{*}moveFrom", "{*}rt", "{*}blip", "{*}imagedata", "{*}hlinkClick")
    for deletion in root.iter("{*}del"):
        del deletion[:]
    wrappers = ("fldSimple", "hyperlink", "dir", "bdo", "ruby", "rubyBase")
    etree.strip_tags(root, *(_tag(root, name) for name in wrappers))
    for old, new in (("cr", "br"), ("ptab", "tab")):
        for element in root.iter(_tag(root, old)):
            element.tag = _tag(root, new)


def _label(root: Any, hidden: Iterable[Any]) -> None:
    """mammoth passes a style's id on, so labels travel as styles."""
    capitals = [
        frame.getparent().getparent()
        for frame in root.iter("{*}framePr")
        if frame.get(_tag(root, "dropCap"), "none") != "none"
    ]
    for elements, kind, label in ((list(hidden), "r", _HIDDEN), (capitals, "p", _DROP_CAP)):
        for element in elements:
            properties = etree.Element(_tag(root, f"{kind}Pr"))
            etree.SubElement(properties, _tag(root, f"{kind}Style"), {_tag(root, "val"): label})
            element.insert(0, properties)


class _Writer:
    def __init__(self) -> None:
        self.prose = Prose()
        self.notes: list[Any] = []
        self.characters = 0

    def write(self, elements: Iterable[Any], hidden: bool = False) -> None:
        for element in elements:
            match element:
                case documents.Text():
                    self.characters += len(element.value)
                    self.prose.add(element.value, hidden)
                case documents.Tab():
                    self.prose.add("\t")
                case documents.Break():
                    self.prose.add("\n")
                case documents.NoteReference():
                    self.notes.append(element)
                    self.prose.add(note_mark(len(self.notes)))
                case documents.Run():
                    self.write(element.children, hidden or element.style_id == _HIDDEN)
                case documents.Paragraph():
                    self.write(element.children)
                    if element.style_id != _DROP_CAP:
                        quoted = is_quote_style(element.style_name or element.style_id)
                        self.prose.end_paragraph(quoted, _indent(element))
                case _:
                    self.write(getattr(element, "children", ()), hidden)


def _indent(paragraph: Any) -> float:
    twips = paragraph.indent.start or ""
    is_item = paragraph.numbering or paragraph.indent.hanging not in (None, "0")
    return int(twips) / _TWIPS_PER_POINT if twips.isdecimal() and not is_item else 0
