"""The files in a zip. They are read in memory: nothing is ever written to disk."""

import stat
import struct
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import chardet

from plagscope.read import limits
from plagscope.read.authors import export_authors
from plagscope.read.files import File
from plagscope.read.names import is_litter
from plagscope.read.refusals import Refusal, encrypted, too_large

DAMAGE = (BadZipFile, zlib.error, struct.error, EOFError, ValueError, NotImplementedError)
"""Everything that `zipfile` raises on damaged input."""

_ENCRYPTED = 0x1
_UTF8_NAME = 0x800
# Unflagged names are UTF-8 from macOS and Linux, and in the console's code page from Windows.
_NAME_ENCODINGS = ("utf-8", "cp850", "cp866", "cp932", "cp949", "gb18030")
_UNPACK_IT = "Unpack it yourself if you trust it, and give the folder."


@dataclass
class _Room:
    limit: int
    size: int = 0
    files: int = 0


@dataclass(frozen=True)
class Allowance:
    """What a zip may unpack to. Nested zips draw on the room of the outermost."""

    room: _Room
    depth: int = 1

    @classmethod
    def for_zip(cls, size: int) -> "Allowance":
        plausible = max(limits.FILE_BYTES, limits.ZIP_EXPANSION * size)
        return cls(_Room(min(plausible, limits.ZIP_UNPACKED_BYTES)))

    def nested(self) -> "Allowance":
        if self.depth >= limits.ZIP_NESTING:
            raise Refusal(f"zips nested past the limit of {limits.ZIP_NESTING} deep", _UNPACK_IT)
        return replace(self, depth=self.depth + 1)

    def claim(self, entries: list[ZipInfo]) -> None:
        # A file that is too large is refused alone, unread, and must not cost the class its zip.
        size = sum(entry.file_size for entry in entries if entry.file_size <= limits.FILE_BYTES)
        if self.room.size + size > self.room.limit:
            reason = f"too large: the zip unpacks past its limit of {self.room.limit:,} bytes"
            raise Refusal(reason, _UNPACK_IT)
        if self.room.files + len(entries) > limits.ZIP_FILES:
            raise too_large("the zip", limits.ZIP_FILES, "files")
        self.room.size += size
        self.room.files += len(entries)


def members(file: File, stream: IO[bytes], allowance: Allowance) -> Iterator[File]:
    """Each member can be opened until the iterator ends."""
    with ZipFile(stream) as archive:
        entries = [
            (parts, entry)
            for parts, entry in _paths(archive.infolist())
            if not any(map(is_litter, parts))
        ]
        if not entries:
            raise Refusal("the zip holds no files", "Download or pack it again.")
        allowance.claim([entry for _, entry in entries])
        entries.sort(key=lambda pair: pair[0])
        authors = _authors([parts for parts, _ in entries])
        for (parts, entry), author in zip(entries, authors, strict=True):
            name = "/".join((file.name, *parts))
            opener = partial(open_member, archive, entry)
            yield File(name, file.author or author, entry.file_size, opener)


def open_member(archive: ZipFile, entry: ZipInfo) -> IO[bytes]:
    if entry.flag_bits & _ENCRYPTED:
        raise encrypted()
    # `zipfile` puts no bound on what one step of bzip2 or LZMA unpacks to.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Refusal("packed with an unsupported method of compression", _UNPACK_IT)
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise Refusal("a link to a file, not the file itself", "Ask for the file itself.")
    return archive.open(entry)


def _paths(entries: list[ZipInfo]) -> Iterator[tuple[tuple[str, ...], ZipInfo]]:
    unflagged = {
        entry.filename: entry.filename.encode("cp437", "replace")
        for entry in entries
        if not entry.flag_bits & _UTF8_NAME and not entry.filename.isascii()
    }
    guess = chardet.detect(
        b"\n".join(unflagged.values()), include_encodings=_NAME_ENCODINGS, no_match_encoding=None
    )
    encoding = guess["encoding"] or "cp850"
    decoded = {name: raw.decode(encoding, "replace") for name, raw in unflagged.items()}
    for entry in entries:
        path = decoded.get(entry.filename, entry.filename).replace("\\", "/")
        if entry.file_size or not path.endswith("/"):
            parts = tuple(part for part in path.split("/") if part not in ("", ".", ".."))
            yield parts or ("unnamed",), entry


def _authors(paths: list[tuple[str, ...]]) -> list[str | None]:
    """The outermost name wins: the export chose it, whereas a student chose those within."""
    authors: list[str | None] = [None] * len(paths)
    pending = [(0, list(range(len(paths))))]
    while pending:
        depth, siblings = pending.pop()
        below = defaultdict(list)
        for i in siblings:
            if depth < len(paths[i]):
                below[paths[i][depth]].append(i)
        named = export_authors(below)
        for name, inside in below.items():
            if name in named:
                for i in inside:
                    authors[i] = named[name]
            else:
                pending.append((depth + 1, inside))
    return authors
