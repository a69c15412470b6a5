"""Declares the columns of a row of features, so that a name and its index cannot drift apart."""

from collections.abc import Iterable


class Columns:
    """Hands out indices as plain integers, which a kernel compiles in as constants."""

    def __init__(self) -> None:
        self.names: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.names)

    def add(self, name: str) -> int:
        """The new column's index."""
        if name in self.names:
            raise ValueError(f"there is already a column {name!r}")
        self.names += (name,)
        return len(self) - 1

    def add_block(self, names: Iterable[str]) -> int:
        """The index of the first of the new columns."""
        first = len(self)
        for name in names:
            self.add(name)
        return first
