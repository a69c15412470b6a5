"""The people who may use a workspace, each by a token of their own. Only its digest is kept."""

import hashlib
import secrets

from plagscope.app.records.errors import Conflict, NotFound
from plagscope.app.records.workspace import Database


def new_token() -> str:
    return secrets.token_urlsafe(32)


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def add(database: Database, name: str) -> str:
    if name in names(database):
        raise Conflict(f"{name} has a token already. To replace it, remove them first.")
    token = new_token()
    database.execute("INSERT INTO people VALUES (?, ?)", [name, digest_of(token)])
    return token


def remove(database: Database, name: str) -> None:
    if not database.execute("DELETE FROM people WHERE name = ?", [name]).rowcount:
        raise NotFound(f"Nobody is called {name!r}. `plagscope people list` has the names.")


def names(database: Database) -> list[str]:
    return [name for (name,) in database.execute("SELECT name FROM people ORDER BY name")]


def by_digest(database: Database) -> dict[str, str]:
    return {digest: name for name, digest in database.execute("SELECT * FROM people")}
