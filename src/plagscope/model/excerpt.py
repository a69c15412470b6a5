"""What a report keeps of a source that is not one of its submissions."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PersonalDetails:
    """Words that may tell who wrote a text."""

    sure: tuple[str, ...] = ()
    """A student's names and numbers."""
    possible: tuple[str, ...] = ()
    """The rest of its file name and cover sheet."""


@dataclass(frozen=True)
class Excerpt:
    """A matched passage with its surroundings."""

    source_id: str
    """Follows from the source's whole text."""
    start: int
    text: str
    details: PersonalDetails = PersonalDetails()
