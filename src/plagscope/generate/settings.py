"""What can be set about an artificial corpus."""

import math
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from plagscope.model import PlagscopeError

METHODS = ("none", "random", "semantic", "pos")
DEFAULT_MIX = "none=3,random:0.2,random:0.6,semantic:0.3,semantic:0.9,pos:0.3,pos:0.9"
MAX_CASE_WORDS = 20_000


class Obfuscation(NamedTuple):
    method: str
    strength: float = 0
    weight: float = 1

    @property
    def label(self) -> str:
        return f"{self.method}-{self.strength:g}" if self.strength else self.method


def parse_mix(mix: str) -> tuple[Obfuscation, ...]:
    """Read METHOD[:STRENGTH][=WEIGHT], separated by commas."""
    parsed = []
    for item in filter(None, "".join(mix.lower().split()).split(",")):
        kind, _, weight = item.partition("=")
        method, _, strength = kind.partition(":")
        try:
            found = Obfuscation(method, float(strength or 0), float(weight or 1))
            fitting = found.strength == 0 if method == "none" else 0 < found.strength <= 1
            if method not in METHODS or not fitting or not 0 <= found.weight < math.inf:
                raise ValueError(item)
        except ValueError as error:
            raise PlagscopeError(
                f"{item!r} is no obfuscation. Write none, or random, semantic or pos with a "
                "strength above 0 and up to 1, and a weight if you like: none=2,random:0.3=1."
            ) from error
        if found.weight:
            parsed.append(found)
    if not parsed:
        raise PlagscopeError(f"The mix is empty. Write it like this: {DEFAULT_MIX}")
    return tuple(parsed)


@dataclass(frozen=True)
class Settings:
    document_words: tuple[int, int] = (500, 20_000)
    case_words: tuple[int, int] = (50, 1000)
    plagiarised_share: tuple[float, float] = (0.05, 0.5)
    """Of the words of a document that has cases."""
    mix: str = DEFAULT_MIX
    clean_share: float = 0.5
    intrinsic_share: float = 0.3
    translated_share: float = 0.1
    """Of the external cases, if there are translations."""
    overlap_words: int = 8
    documents_per_book: int = 1
    max_books: int | None = None
    language: str = "en"

    def __post_init__(self) -> None:
        for name, least, most in (
            ("document_words", 50, 10**7),
            ("case_words", 5, MAX_CASE_WORDS),
            ("plagiarised_share", 0.001, 0.95),
            ("clean_share", 0, 1),
            ("intrinsic_share", 0, 1),
            ("translated_share", 0, 1),
            ("overlap_words", 4, 50),
            ("documents_per_book", 1, 10_000),
        ):
            value = getattr(self, name)
            low, high = value if isinstance(value, tuple) else (value, value)
            if not least <= low <= high <= most:
                order = ", the smaller first" if isinstance(value, tuple) else ""
                option = name.replace("_", "-")
                raise PlagscopeError(f"Set --{option} from {least} to {most}{order}, not {value}.")
        if self.max_books is not None and self.max_books < 2:
            raise PlagscopeError("Set --max-books to 2 or more.")
        if self.methods() & {"semantic", "pos"} and self.language != "en":
            raise PlagscopeError(
                "The semantic and pos obfuscators know only English. Use --mix none,random:0.3."
            )

    def methods(self) -> set[str]:
        return {obfuscation.method for obfuscation in parse_mix(self.mix)}


def draw_length(random: Random, shortest: float, longest: float) -> float:
    """Uniform on a log scale: most are short and a few are long, as in PAN-PC-09."""
    return math.exp(random.uniform(math.log(shortest), math.log(longest)))
