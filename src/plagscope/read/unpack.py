"""Open a file and hand on the documents that it holds: one, or those of a zip or collection."""

import re
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from typing import IO

from plagscope.model import Document, Unreadable
from plagscope.read import jsonl, limits, zips
from plagscope.read.exports import blackboard
from plagscope.read.files import Content, File
from plagscope.read.kinds import HEAD_BYTES, identify
from plagscope.read.plain import decode
from plagscope.read.refusals import ASK_AGAIN, Refusal, damaged, inaccessible, too_large

Unpacked = Content | Document | Unreadable

_TAG = re.compile(r"</(p|div|span|h\d|li)>|<br\b", re.IGNORECASE)
_WORDS_IN_A_COVER_NOTE = 10


def unpack(file: File | Unreadable, allowance: zips.Allowance | None = None) -> Iterator[Unpacked]:
    """`allowance` is that of the zip which holds the file, if one does."""
    if isinstance(file, Unreadable):
        yield file
        return
    try:
        if allowance is not None:
            _check_size(file)
        with file.open() as stream:
            yield from _contents(file, stream, allowance)
    except Refusal as refusal:
        yield refusal.of(file.name)
    except zips.DAMAGE:
        yield damaged("zip").of(file.name)
    except OSError as error:
        yield inaccessible(error).of(file.name)


def as_a_source(unpacked: Unpacked) -> Unpacked:
    """A web page is then read for its main text."""
    if isinstance(unpacked, Content) and unpacked.format in ("HTML", "MHTML"):
        return replace(unpacked, format="webpage")
    return unpacked


def _contents(
    file: File, stream: IO[bytes], allowance: zips.Allowance | None
) -> Iterator[Unpacked]:
    format = identify(file.name, stream.read(HEAD_BYTES))
    stream.seek(0)
    if format == "JSONL":
        yield from jsonl.records(file, stream)
    elif format == "zip":
        if allowance is not None:
            # Every seek backwards in a packed stream would unpack it again.
            stream = BytesIO(stream.read(file.size))
        allowance = allowance.nested() if allowance else zips.Allowance.for_zip(file.size)
        for member in zips.members(file, stream, allowance):
            yield from unpack(member, allowance)
    else:
        _check_size(file)
        # Asking for no more than the stated size disarms a zip that understates it.
        content = Content(file.name, file.author, format, stream.read(file.size))
        yield from _typed_work(content) if blackboard.is_receipt_name(file.name) else [content]


def _typed_work(receipt: Content) -> list[Content]:
    """The rest of Blackboard's receipt is the same for everyone."""
    found = blackboard.typed_work(decode(receipt.data)) if receipt.format == "TXT" else None
    if found is None:
        return [receipt]
    work, has_files = found
    if has_files and len(work.split()) < _WORDS_IN_A_COVER_NOTE and len(work) < 100:
        return []
    if not work:
        raise Refusal("an attempt with no file and no typed text", ASK_AGAIN)
    format = "HTML" if _TAG.search(work) else "TXT"
    return [replace(receipt, format=format, data=work.encode("utf-8-sig"))]


def _check_size(file: File) -> None:
    if file.size > limits.FILE_BYTES:
        raise too_large("the file", limits.FILE_BYTES)
