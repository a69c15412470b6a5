"""Run the reader of a file's format."""

from dataclasses import replace
from importlib import import_module

from plagscope.model import Document, PlagscopeError, Unreadable
from plagscope.read import limits, plain
from plagscope.read.files import Content
from plagscope.read.refusals import ASK_AGAIN, Refusal, damaged, too_large
from plagscope.runtime import child

_GARBLED = (
    "Some of the text is garbled, so a copied passage may be missed. Its encoding is damaged or "
    "was misjudged, or its fonts name the wrong letters. Save it again as UTF-8 or DOCX."
)


def extract(content: Content | Document | Unreadable) -> Document | Unreadable:
    # Imported here so that the child, which needs only `parse`, loads no kernels.
    from plagscope.text.garbled import is_garbled

    result = _read(content) if isinstance(content, Content) else content
    if isinstance(result, Document) and is_garbled(result.text):
        return replace(result, unchecked=(*result.unchecked, _GARBLED))
    return result


def _read(content: Content) -> Document | Unreadable:
    try:
        document = plain.read(content.data) if content.format == "TXT" else _read_apart(content)
        if len(document.text) > limits.TEXT_CHARACTERS:
            raise too_large("the text", limits.TEXT_CHARACTERS, "characters")
        if not document.text or document.text.isspace():
            notes = " ".join((*document.unchecked, *document.warnings))
            raise Refusal(
                "no text could be read" if notes else "empty: it holds no text", notes or ASK_AGAIN
            )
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
