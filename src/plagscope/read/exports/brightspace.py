"""Brightspace: `ID-ID - NAME - DATE`, as a folder or before ` - FILE`."""

import re
from collections import defaultdict

from plagscope.read.exports.listing import Listing

# The date is in the teacher's language, but has a year and then a time.
_ENTRY = re.compile(
    r"(?!20\d\d-20\d\d )(?P<id>\d+)-(?P<assignment>\d+) - (?P<name>.+?)"
    r" - (?:(?! - ).){0,24}?20\d\d(?:(?! - ).){1,16}?\d\d"
)


def authors(folder: Listing) -> dict[str, str]:
    found = {name: own for name, text in folder.spellings.items() if (own := _ENTRY.match(text))}
    names: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
    for own in found.values():
        names[own.group("id", "assignment")].add(own["name"])

    def author(entry: re.Match[str]) -> str:
        # A group's name is followed by that of whichever member sent the file.
        is_group = len(names[entry.group("id", "assignment")]) > 1
        name = entry["name"].partition(" - ")[0] if is_group else entry["name"]
        return f"{name} ({entry['id']})"

    return {name: author(own) for name, own in found.items()}


def contents_page(folder: Listing) -> set[str]:
    return {"index.html"} if "index.html" in folder.names and authors(folder) else set()
