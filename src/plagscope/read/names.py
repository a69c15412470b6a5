"""What files are called in a report, and which are not worth naming."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from plagscope.model import Document, Unreadable
from plagscope.read.plain import without_surrogates

_LITTER = re.compile(
    r"__MACOSX|\.DS_Store|\._.*|\.localized|Icon\r|\.Spotlight-V100|\.Trashes|\.fseventsd"
    r"|Thumbs\.db|desktop\.ini|\.directory|~\$.*|~WRL\d+\.tmp|\.~lock\..*#|\..*\.swp"
    r"|\$RECYCLE\.BIN|System Volume Information"
    r"|\.git|\.gitkeep|\.gitignore|\.hg|\.svn",
    re.IGNORECASE,
)


def is_litter(name: str) -> bool:
    """Whether an operating system or an editor, not a person, made this file or folder."""
    return _LITTER.fullmatch(name) is not None


def tidy(name: str) -> str:
    """One spelling on every system: macOS decomposes accents, and Linux allows any bytes."""
    return unicodedata.normalize("NFC", without_surrogates(name))


def shortest_names(paths: Sequence[PurePath]) -> list[str]:
    """Name each of these distinct absolute paths by as few of its last parts as tell it apart."""
    parts = [(*_drive(path), *path.parts[1:]) for path in paths]
    names = ["/".join(own) for own in parts]
    unsettled = list(range(len(paths)))
    for length in range(1, max(map(len, parts), default=0)):
        uses = Counter(own[-length:] for own in parts)
        for i in unsettled:
            names[i] = "/".join(parts[i][-length:])
        unsettled = [i for i in unsettled if uses[parts[i][-length:]] > 1]
    for i in unsettled:
        names[i] = "/".join(parts[i])
    return names


def _drive(path: PurePath) -> list[str]:
    """A Windows drive's letter, or a share's server and name."""
    return re.findall(r"[^\\:?]+", path.drive)


def with_unique_names(
    results: Iterable[Document | Unreadable],
) -> Iterator[Document | Unreadable]:
    """Zips and collections can hold one name twice; the number leaves the name's end as it is."""
    uses: Counter[str] = Counter()
    for result in results:
        name = wanted = tidy(result.name)
        while name in uses:
            uses[wanted] += 1
            folder, slash, last = wanted.rpartition("/")
            name = f"{folder}{slash}({uses[wanted]}) {last}"
        uses[name] = 1
        yield replace(result, name=name)
