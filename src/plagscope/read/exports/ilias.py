"""ILIAS: a folder `LAST_FIRST_LOGIN_ID` for each student, inside `Team ID` for a team."""

import re

from plagscope.read.exports.listing import Listing

_STUDENT = re.compile(r"(?P<last>[^_\d]+)_(?P<first>[^_\d]+)_(?P<login>.+)_(?P<id>\d+)")
_TEAM = re.compile(r"Team[ _](?P<id>\d+)")
_YEAR_OR_WEEK = re.compile(r"\d|1\d|(19|20)\d\d([01]\d[0-3]\d)?")


def authors(folder: Listing) -> dict[str, str]:
    teams = {
        name: f"Team ({own['id']})"
        for name in folder.names
        if (own := _TEAM.fullmatch(name)) and (inside := folder.inside(name)) and _students(inside)
    }
    students = _students(folder)
    if not _is_a_class(list(students.values())):
        return teams
    return teams | {
        name: f"{own['first']} {own['last']} ({own['id']})" for name, own in students.items()
    }


def _students(folder: Listing) -> dict[str, re.Match[str]]:
    return {
        name: own
        for name, text in folder.spellings.items()
        if (own := _STUDENT.fullmatch(text)) and folder.inside(name)
    }


def _is_a_class(students: list[re.Match[str]]) -> bool:
    """`hist_essays_spring_2024` has the same shape, and holds many students."""
    return (
        len({own.group("last", "first") for own in students}) > 1
        and all(len({own[part] for own in students}) == len(students) for part in ("login", "id"))
        and not all(_YEAR_OR_WEEK.fullmatch(own["id"]) for own in students)
    )
