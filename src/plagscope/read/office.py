"""The zip of XML parts in which DOCX and ODT files are packed."""

from collections.abc import Mapping
from io import BytesIO
from zipfile import ZipFile

from plagscope.read import limits
from plagscope.read.refusals import ASK_AGAIN, Refusal, too_large
from plagscope.read.zips import open_member


def text_parts(data: bytes) -> dict[str, bytes]:
    """The parts that are safe to hand to a parser. Pictures are left behind."""
    with ZipFile(BytesIO(data)) as archive:
        entries = [
            entry
            for entry in archive.infolist()
            if entry.filename.endswith((".xml", ".rels", "mimetype"))
        ]
        if sum(entry.file_size for entry in entries) > limits.OFFICE_XML_BYTES:
            raise too_large("its unpacked text and formatting", limits.OFFICE_XML_BYTES)
        parts = {}
        for entry in entries:
            with open_member(archive, entry) as stream:
                parts[entry.filename] = stream.read(entry.file_size)
    # Without its zero bytes, UTF-16 markup reads as ASCII.
    if any(b"<!ENTITY" in part.replace(b"\0", b"") for part in parts.values()):
        raise Refusal("declares XML entities, which no word processor does", ASK_AGAIN)
    return parts


def packed(parts: Mapping[str, bytes]) -> BytesIO:
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    buffer.seek(0)
    return buffer
