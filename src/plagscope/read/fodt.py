"""OpenDocument text as one XML file, which is dealt into the parts of a packed one."""

from lxml import etree

from plagscope.model import Document
from plagscope.read.odt import from_parts
from plagscope.read.office import parsed, without_entities

_KIND = b"application/vnd.oasis.opendocument.text"
_MANIFEST = b'<manifest xmlns="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0"/>'


def read(data: bytes) -> Document:
    content = parsed(without_entities(data))
    office = f"{{{etree.QName(content).namespace}}}"
    styles = etree.Element(f"{office}document-styles", nsmap=content.nsmap)
    styles.extend(content.findall(f"{office}styles") + content.findall(f"{office}master-styles"))
    content.tag = f"{office}document-content"
    parts = {
        "mimetype": _KIND,
        "content.xml": etree.tostring(content),
        "styles.xml": etree.tostring(styles),
        "META-INF/manifest.xml": _MANIFEST,
    }
    return from_parts(parts, lambda _: b"")
