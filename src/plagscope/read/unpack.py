"""Open a file and hand on the documents that it holds: one, or those of a zip or collection."""

from collections.abc import Iterator
from io import BytesIO
from typing import IO

from plagscope.model import Document, Unreadable
from plagscope.read import jsonl, limits, zips
from plagscope.read.files import Content, File
from plagscope.read.formats import HEAD_BYTES, identify
from plagscope.read.refusals import Refusal, damaged, inaccessible, too_large

Unpacked = Content | Document | Unreadable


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
        yield Content(file.name, file.author, format, stream.read(file.size))


def _check_size(file: File) -> None:
    if file.size > limits.FILE_BYTES:
        raise too_large("the file", limits.FILE_BYTES)
