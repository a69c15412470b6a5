"""The zip of XML parts in which office documents and books are packed."""

from collections.abc import Mapping
from io import BytesIO
from posixpath import dirname, join, normpath
from typing import Any
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from plagscope.read import limits
from plagscope.read.refusals import ASK_AGAIN, Refusal, too_large
from plagscope.read.zips import open_member


def text_parts(
    data: bytes, endings: tuple[str, ...] = (".xml", ".rels", "mimetype")
) -> dict[str, bytes]:
    """The parts that are safe to hand to a parser. Pictures are left behind."""
    with ZipFile(BytesIO(data)) as archive:
        entries = [entry for entry in archive.infolist() if entry.filename.endswith(endings)]
        if sum(entry.file_size for entry in entries) > limits.OFFICE_XML_BYTES:
            raise too_large("its unpacked text and formatting", limits.OFFICE_XML_BYTES)
        parts = {}
        for entry in entries:
            with open_member(archive, entry) as stream:
                parts[entry.filename] = without_entities(stream.read(entry.file_size))
    return parts


def without_entities(markup: bytes) -> bytes:
    # Without its zero bytes, UTF-16 markup reads as ASCII.
    if b"<!ENTITY" in markup.replace(b"\0", b""):
        raise Refusal("declares XML entities, which no word processor does", ASK_AGAIN)
    return markup


def parsed(markup: bytes) -> Any:
    parser = etree.XMLParser(
        resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True
    )
    return etree.fromstring(markup, parser)


def target_of(link: str, part: str) -> str:
    """The name of the part that a link in `part` leads to."""
    return normpath(join(dirname(part), unquote(link.partition("#")[0]))).lstrip("/")


class Attachments:
    """The pictures and other parts that are unpacked only when they are asked for."""

    def __init__(self, data: bytes) -> None:
        self._archive = ZipFile(BytesIO(data))
        self._read: dict[str, bytes] = {}
        self._room = 2 * limits.FILE_BYTES

    def get(self, name: str) -> bytes:
        """Empty if there is no such part."""
        if name not in self._read and (entry := self._archive.NameToInfo.get(name)):
            self._room -= entry.file_size
            if self._room < 0:
                raise too_large("its unpacked pictures and other parts", 2 * limits.FILE_BYTES)
            with open_member(self._archive, entry) as stream:
                self._read[name] = stream.read(entry.file_size)
        return self._read.get(name, b"")


def packed(parts: Mapping[str, bytes]) -> BytesIO:
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    buffer.seek(0)
    return buffer
