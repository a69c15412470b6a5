"""Why a request to the workspace was refused."""

import sqlite3

from plagscope.model import PlagscopeError


class NotFound(PlagscopeError):
    pass


class Conflict(PlagscopeError):
    """The request was sound, but the workspace is not as it supposed."""


def why_not_stored(error: OSError | sqlite3.Error) -> str:
    cause = (isinstance(error, OSError) and error.strerror) or str(error)
    return (
        f"The workspace could not be written: {cause}. What was saved before is safe. "
        "Free some space on its disk, and try again."
    )
