"""A generated corpus, and its files in PAN's layout."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from plagscope.model import Span
from plagscope.pan.annotations import Annotation
from plagscope.pan.files import Feature, ListedPair, position, to_xml


class Remark(NamedTuple):
    """Why an input was left out, or gave less than was asked for."""

    name: str
    reason: str
    unreadable: bool = False


@dataclass(frozen=True)
class SourceText:
    name: str
    text: str
    language: str
    origin: str
    """The input file that it was taken from."""


@dataclass(frozen=True)
class Case:
    span: Span
    source: SourceText
    source_span: Span
    language: str
    obfuscation: str
    strength: float | None = None


@dataclass(frozen=True)
class Suspicious:
    text: str
    language: str
    origin: str
    cases: tuple[Case, ...]
    paired_with: tuple[str, ...]
    about: Mapping[str, str] = field(default_factory=dict)
    noisy_areas: tuple[Span, ...] = ()


@dataclass(frozen=True)
class Part:
    sources: Sequence[SourceText] = ()
    suspicious: Sequence[Suspicious] = ()

    def named(self) -> list[tuple[str, Suspicious]]:
        numbered = enumerate(self.suspicious, start=1)
        return [(f"suspicious-document{number:05}.txt", document) for number, document in numbered]


@dataclass(frozen=True)
class Corpus:
    external: Part
    intrinsic: Part = Part()
    remarks: Sequence[Remark] = ()


def spliced(pieces: Iterable[str]) -> tuple[str, list[Span]]:
    """The pieces with a space between each two, and where each one stands."""
    listed, spans, start = list(pieces), [], 0
    for piece in listed:
        spans.append(Span(start, start + len(piece)))
        start += len(piece) + 1
    return " ".join(listed), spans


def write_external(part: Part, folder: Path, truth_by_pair: bool) -> None:
    _write_texts(part, folder, "src")
    pairs = []
    for name, document in part.named():
        own = [ListedPair(name, source) for source in document.paired_with]
        pairs += own
        if truth_by_pair:
            for pair in own:
                cases = [case for case in document.cases if case.source.name == pair.source]
                _write_truth(folder / "truth" / pair.xml_name, name, document, cases)
        else:
            _write_truth(_truth_path(folder, name), name, document, document.cases)
    lines = (("\t" if " " in pair.source else " ").join(pair) + "\n" for pair in pairs)
    (folder / "pairs").write_bytes("".join(lines).encode())


def write_intrinsic(part: Part, folder: Path) -> None:
    """The origins of the cases are kept for inspection, under names that no measure reads."""
    _write_texts(part, folder, "donors")
    for name, document in part.named():
        _write_truth(_truth_path(folder, name), name, document, document.cases, side="donor")


def _write_texts(part: Part, folder: Path, sources: str) -> None:
    for name in (sources, "susp", "truth"):
        (folder / name).mkdir(parents=True)
    for source in part.sources:
        (folder / sources / source.name).write_bytes(source.text.encode())
    for name, document in part.named():
        (folder / "susp" / name).write_bytes(document.text.encode())


def _truth_path(folder: Path, name: str) -> Path:
    return (folder / "truth" / name).with_suffix(".xml")


def _write_truth(
    path: Path, name: str, document: Suspicious, cases: Iterable[Case], side: str = "source"
) -> None:
    md5 = hashlib.md5(document.text.encode(), usedforsecurity=False).hexdigest()
    features: list[Feature] = [
        {"name": "about", **document.about, "language": document.language},
        {"name": "md5", "value": md5, "language": document.language},
    ]
    for case in cases:
        feature = {
            "name": "plagiarism",
            "type": "artificial",
            "obfuscation": case.obfuscation,
            **({} if case.strength is None else {"obfuscation_degree": case.strength}),
            "this_language": case.language,
            **position(Annotation(name, case.span, case.source.name, case.source_span)),
            "source_language": case.source.language,
        }
        features.append({key.replace("source", side): value for key, value in feature.items()})
    path.write_bytes(to_xml(name, features))
