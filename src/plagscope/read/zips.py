"""The files in a zip. They are read in memory: nothing is ever written to disk."""

import stat
import struct
import zlib
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import chardet

from plagscope.read import limits
from plagscope.read.exports import Listing, export_authors, export_litter, folder_authors
from plagscope.read.files import File
from plagscope.read.names import is_litter
from plagscope.read.refusals import Refusal, encrypted, too_large

DAMAGE = (BadZipFile, zlib.error, struct.error, EOFError, ValueError, NotImplementedError)
"""Everything that `zipfile` raises on damaged input."""

_ENCRYPTED = 0x1
_UTF8_NAME = 0x800
_UNICODE_PATH = 0x7075
# Unflagged names are UTF-8 from macOS and Linux, and in the console's code page from Windows.
_NAME_ENCODINGS = ("utf-8", "cp850", "cp866", "cp932", "cp949", "gb18030")
_Member = tuple[tuple[str, ...], ZipInfo]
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
        for parts, entry, author in _with_authors(_Folder(entries), file.author_folders):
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


def _paths(entries: list[ZipInfo]) -> Iterator[_Member]:
    # From Python 3.12, `filename` may already come from the Unicode Path field.
    names = [
        entry.orig_filename
        if entry.flag_bits & _UTF8_NAME or (entry.orig_filename.isascii() and not entry.extra)
        else _unicode_path(entry) or entry.orig_filename.encode("cp437")
        for entry in entries
    ]
    guess = chardet.detect(
        b"\n".join(name for name in names if isinstance(name, bytes) and not name.isascii()),
        include_encodings=_NAME_ENCODINGS,
        no_match_encoding=None,
    )
    for name, entry in zip(names, entries, strict=True):
        path = (
            name if isinstance(name, str) else name.decode(guess["encoding"] or "cp850", "replace")
        )
        path = path.partition("\0")[0].replace("\\", "/")
        if entry.file_size or not path.endswith("/"):
            parts = tuple(part for part in path.split("/") if part not in ("", ".", ".."))
            yield parts or ("unnamed",), entry


def _unicode_path(entry: ZipInfo) -> str | None:
    """The name as Info-ZIP's extra field gives it, unless the file was renamed since."""
    opening = struct.pack("<BL", 1, zlib.crc32(entry.orig_filename.encode("cp437")))
    at = 0
    while at + 4 <= len(entry.extra):
        kind, size = struct.unpack_from("<HH", entry.extra, at)
        field = entry.extra[at + 4 : at + 4 + size]
        if kind == _UNICODE_PATH and field.startswith(opening):
            return field.removeprefix(opening).decode("utf-8", "replace")
        at += 4 + size
    return None


class _Folder(Listing):
    def __init__(self, members: list[_Member], depth: int = 0) -> None:
        self._depth = depth
        self.files: defaultdict[str, list[_Member]] = defaultdict(list)
        self._folders: defaultdict[str, list[_Member]] = defaultdict(list)
        for member in members:
            parts = member[0]
            (self._folders if len(parts) > depth + 1 else self.files)[parts[depth]].append(member)
        super().__init__(dict.fromkeys(parts[depth] for parts, _ in members))

    def inside(self, name: str) -> "_Folder | None":
        return _Folder(self._folders[name], self._depth + 1) if name in self._folders else None

    def checksum(self, name: str) -> Hashable:
        return tuple((entry.file_size, entry.CRC) for _, entry in self.files[name])


def _with_authors(
    top: _Folder, author_folders: bool
) -> Iterator[tuple[tuple[str, ...], ZipInfo, str | None]]:
    """The outermost name wins: the export chose it, whereas a student chose those within."""
    pending: list[tuple[_Folder | _Member, str | None]] = [(top, None)]
    while pending:
        item, author = pending.pop()
        if not isinstance(item, _Folder):
            yield *item, author
            continue
        authors = {} if author else export_authors(item)
        if author_folders:
            authors = folder_authors(item) | authors
            author_folders = len(item.names) == 1
        litter = export_litter(item)
        for name in reversed(item.names):
            if name not in litter:
                below = filter(None, (item.inside(name), *reversed(item.files.get(name, ()))))
                pending += [(own, author or authors.get(name)) for own in below]
