"""Tell a file's format, and run its reader."""

from dataclasses import replace
from importlib import import_module
from pathlib import PurePosixPath

from plagscope.model import Document, PlagscopeError, Unreadable
from plagscope.read import limits, plain
from plagscope.read.files import Content
from plagscope.read.refusals import ASK_AGAIN, SAVE_AS, Refusal, damaged, too_large
from plagscope.runtime import child

HEAD_BYTES = 1024

EXTENSIONS = {
    "TXT": ("", ".txt", ".text", ".tex", ".rst"),
    "Markdown": (".md", ".markdown"),
    "HTML": (".html", ".htm", ".xhtml"),
    "PDF": (".pdf",),
    "DOCX": (".docx", ".docm", ".dotx"),
    "ODT": (".odt", ".ott"),
    "RTF": (".rtf",),
    "JSONL": (".jsonl", ".ndjson"),
    "zip": (".zip",),
}
_FORMATS = {extension: name for name, own in EXTENSIONS.items() for extension in own}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def extension_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower().strip()


def identify(name: str, head: bytes) -> str:
    """A signature outranks the extension, since people rename files to get them accepted."""
    extension = extension_of(name)
    claimed = _FORMATS.get(extension)
    if not head:
        raise Refusal("empty file", ASK_AGAIN)
    if head.startswith(b"%PDF-"):
        return "PDF"
    if head.startswith(b"{\\rtf"):
        return "RTF"
    if head.startswith(_OLD_OFFICE) and (claimed or extension == ".doc"):
        if claimed == "DOCX":
            # Word wraps an encrypted DOCX in its old format.
            reason = "encrypted with a password, or in Word's old .doc format"
            raise Refusal(reason, "Save it as DOCX without a password.")
        raise Refusal("unsupported file type (Word's old .doc format)", SAVE_AS)
    if head.startswith(b"PK\x03\x04") and claimed != "zip" and (claimed or extension == ".doc"):
        if b"application/vnd.oasis.opendocument.text" in head:
            return "ODT"
        if b"[Content_Types].xml" in head or b"word/" in head or extension == ".doc":
            return "DOCX"
    if claimed is None:
        raise Refusal(f"unsupported file type ({extension})", SAVE_AS)
    return claimed


def extract(content: Content | Document | Unreadable) -> Document | Unreadable:
    if not isinstance(content, Content):
        return content
    try:
        document = plain.read(content.data) if content.format == "TXT" else _read_apart(content)
        if len(document.text) > limits.TEXT_CHARACTERS:
            raise too_large("the text", limits.TEXT_CHARACTERS, "characters")
        if not document.text or document.text.isspace():
            raise Refusal("empty: it holds no text", f"Text in pictures is not read. {ASK_AGAIN}")
    except Refusal as refusal:
        return refusal.of(content.name)
    return replace(document, name=content.name, author=content.author)


def parse(format: str, data: bytes) -> Document:
    """Each reader is the module named for its format, loaded when that format first turns up."""
    try:
        reader = import_module(f"plagscope.read.{format.lower()}")
    except ImportError as error:
        raise PlagscopeError(f"Cannot read {format}: {error}. Install Plagscope again.") from error
    try:
        document: Document = reader.read(data)
    except (Refusal, MemoryError):
        raise
    except RecursionError as error:
        raise Refusal("its markup is nested too deeply", "Save it as PDF or TXT.") from error
    except Exception as error:
        # Parsers answer damaged input with errors of every type.
        raise damaged(format) from error
    return document


def _read_apart(content: Content) -> Document:
    try:
        return child.call(
            parse,
            content.format,
            content.data,
            seconds=limits.READER_SECONDS,
            memory=limits.READER_MEMORY_BYTES,
        )
    except child.ChildFailed as failure:
        remedy = "Open the file and save it in another format, or in smaller parts."
        raise Refusal(f"the {content.format} reader {failure}", remedy) from failure
