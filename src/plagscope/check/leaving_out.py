"""The texts that the user does not want to compare with."""

from collections.abc import Sequence
from pathlib import PurePath

from plagscope.check.shelves import shelved_name
from plagscope.model import PlagscopeError
from plagscope.model.report import Origin
from plagscope.store import Entry


def named_entries(wanted: Sequence[str], entries: Sequence[tuple[Origin, Entry]]) -> dict[str, str]:
    """Their names by their ids. Each of `wanted` is a file or a folder in a name, or a label."""
    found: dict[str, str] = {}
    for each in wanted:
        part = f"/{PurePath(each).as_posix()}/"
        own = {
            entry.id: name
            for origin, entry in entries
            for name in [entry.name if origin == "index" else shelved_name(entry)]
            if part in f"/{name}/" or part.endswith(f"/{name}/") or each == entry.label
        }
        if not own:
            raise PlagscopeError(
                f"There is no source {each!r} to leave out. Give its name as a report shows it, "
                "a folder above it, or an index's label."
            )
        found |= own
    return found
