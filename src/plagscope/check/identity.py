"""Which entries of an index are the very submissions being checked.

Equal text proves nothing, as a copy has it too. Nor does an equal name, as next year's export
uses the same ones. So the rest of the batch is asked whether it is this batch that was indexed.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from plagscope.model import Document
from plagscope.store import Entry, Snapshot, digest_of

_FEWEST_REUSED_NAMES = 2
_FEWEST_MOVED_TOGETHER = 3

_Parts = tuple[str, ...]


@dataclass(frozen=True)
class Twin:
    entry: Entry
    certain: bool
    """Whether the author or the rest of the batch confirms it."""


@dataclass(frozen=True)
class _Likeness:
    """An entry with a submission's text and file name."""

    submission: int
    entry: Entry
    move: tuple[_Parts, _Parts] | None
    """The folders that differ, in the index and now; None if the entry's whole name fits."""


def possible_twins(submissions: Sequence[Document], indexes: Sequence[Snapshot]) -> list[Entry]:
    """All that `twins` needs to see: the entries with a submission's text or name."""
    digests = {digest_of(submission.text) for submission in submissions}
    names = {submission.name for submission in submissions}
    return [
        entry
        for index in indexes
        for entry in dict.fromkeys(index.find("digest", digests) + index.find("name", names))
    ]


def twins(
    submissions: Sequence[Document], locate: Callable[[str], Path], entries: Sequence[Entry]
) -> list[list[Twin]]:
    """For each submission, the entries that are taken to be that submission."""
    likenesses = list(_likenesses(submissions, locate, entries))
    together: dict[object, set[int]] = defaultdict(set)
    for likeness in likenesses:
        together[likeness.entry.label, likeness.move].add(likeness.submission)
    labels_of: dict[str, set[str | None]] = defaultdict(set)
    for entry in entries:
        labels_of[entry.name].add(entry.label)
    reused = Counter(
        label
        for number, submission in enumerate(submissions)
        for label in labels_of.get(submission.name, ())
        if number not in together[label, None]
    )

    found: list[list[Twin]] = [[] for _ in submissions]
    for likeness in likenesses:
        entry = likeness.entry
        company = len(together[entry.label, likeness.move])
        most = company > len(submissions) / 2
        if likeness.move is not None:
            if most and company >= _FEWEST_MOVED_TOGETHER:
                found[likeness.submission].append(Twin(entry, certain=entry.author is not None))
        elif reused[entry.label] < max(_FEWEST_REUSED_NAMES, company + 1):
            certain = entry.author is not None or (most and company > 1)
            found[likeness.submission].append(Twin(entry, certain))
    return found


def _likenesses(
    submissions: Sequence[Document], locate: Callable[[str], Path], entries: Sequence[Entry]
) -> Iterator[_Likeness]:
    digests = [digest_of(submission.text) for submission in submissions]
    wanted = set(digests)
    alike: dict[tuple[str, str], list[tuple[Entry, _Parts]]] = defaultdict(list)
    for entry in entries:
        if entry.digest in wanted:
            parts = _parts(entry.name)
            alike[entry.digest, parts[-1]].append((entry, parts))
    for number, (submission, digest) in enumerate(zip(submissions, digests, strict=True)):
        name, place = _parts(submission.name), _parts(locate(submission.name).as_posix())
        for entry, parts in alike.get((digest, name[-1]), ()):
            if None in (entry.author, submission.author) or entry.author == submission.author:
                yield _Likeness(number, entry, None if parts == name else _move(parts, place))


def _parts(name: str) -> _Parts:
    """A zip and the folder that it unpacks to are one place."""
    return tuple(part.casefold().removesuffix(".zip") for part in name.split("/"))


def _move(indexed: _Parts, place: _Parts) -> tuple[_Parts, _Parts] | None:
    while indexed and place and indexed[-1] == place[-1]:
        indexed, place = indexed[:-1], place[:-1]
    return (indexed, place) if indexed else None
