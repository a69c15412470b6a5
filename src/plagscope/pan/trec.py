"""TREC's files: a run ranks sources for each query, and qrels say which are the true ones."""

import gzip
import math
import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar
from urllib.parse import quote

from plagscope.model import Document, PlagscopeError
from plagscope.pan.files import files_below, read_annotations, read_any_encoding

T = TypeVar("T")
Qrels = dict[str, dict[str, int]]
RunScores = dict[str, dict[str, float]]

DEPTH = 1000
"""The most results for a query that PAN 2026 takes."""
RUN_NAMES = ("run.txt", "run.txt.gz")
QRELS_NAMES = ("qrels.txt",)
_SCORE_STEPS = 100_000
_UNFIT_FOR_AN_ID = re.compile(r"[\s\x00-\x1f\ud800-\udfff]|^#")


class _Layout(NamedTuple):
    kind: str
    columns: tuple[str, ...]
    value: int


_RUN = _Layout("a TREC run", ("QUERY", "Q0", "SOURCE", "RANK", "SCORE", "TAG"), 4)
_QRELS = _Layout("qrels", ("QUERY", "0", "SOURCE", "RELEVANCE"), 3)


def trec_id(name: str) -> str:
    """White space separates columns and `#` starts a comment, so they are written as in a URL."""
    return _UNFIT_FOR_AN_ID.sub(lambda found: quote(found[0], errors="surrogatepass"), name)


def with_distinct_ids(documents: Iterable[Document], origin: Path) -> Iterator[Document]:
    seen = set()
    for document in documents:
        if (identifier := trec_id(document.name)) in seen:
            raise PlagscopeError(f"Two texts in {origin} have the id {identifier}. Rename one.")
        seen.add(identifier)
        yield document


def run_lines(query: str, sources: Iterable[tuple[str, float]]) -> Iterator[str]:
    """Evaluators sort by score, each with its own rule for ties, so every score is lower.

    trec_eval reads scores in single precision. Logarithms are small enough to stay apart there.
    """
    steps = math.inf
    for rank, (source, evidence) in enumerate(sources, start=1):
        steps = min(steps - 1, round(math.log1p(evidence) * _SCORE_STEPS))
        yield f"{trec_id(query)} Q0 {trec_id(source)} {rank} {steps / _SCORE_STEPS:.5f} plagscope\n"


def run_path(out: str | os.PathLike[str]) -> Path:
    is_a_folder = Path(out).is_dir() or os.fspath(out).endswith(("/", os.sep))
    return Path(out, RUN_NAMES[0]) if is_a_folder else Path(out)


def write_run(path: Path, lines: Iterable[str]) -> None:
    data = "".join(lines).encode()
    path.write_bytes(gzip.compress(data, mtime=0) if path.suffix.lower() == ".gz" else data)


def require_a_run(path: Path) -> None:
    try:
        read_run(path)
    except PlagscopeError as error:
        raise PlagscopeError(
            f"{path} is not a TREC run and will not be overwritten. Name another file."
        ) from error


def file_in(path: Path, names: Sequence[str]) -> Path | None:
    """The path if it is a file. In a folder that has no XML, its file of one of these names."""
    if path.is_file():
        return path
    found = next((path / name for name in names if (path / name).is_file()), None)
    return found if found and not files_below(path, ".xml") else None


def read_run(path: Path) -> RunScores:
    file = file_in(path, RUN_NAMES)
    if file is None:
        raise PlagscopeError(f"{path} is not a TREC run. Name the file that `pan retrieve` wrote.")
    return _read(file, _RUN, _score)


def read_qrels(path: Path) -> Qrels:
    """From a qrels file, or from a folder of XML, where each source of a case is relevant."""
    if file := file_in(path, QRELS_NAMES):
        qrels = _read(file, _QRELS, _relevance)
    else:
        qrels = {}
        for case in read_annotations(path):
            if case.source:
                qrels.setdefault(trec_id(case.document), {})[trec_id(case.source)] = 1
    if not any(relevance > 0 for judged in qrels.values() for relevance in judged.values()):
        raise PlagscopeError(f"{path} names no true source. Give the truth first, then the runs.")
    return qrels


def _score(text: str) -> float:
    if not math.isfinite(score := float(text)):
        raise ValueError(text)
    return score


def _relevance(text: str) -> int:
    # trec_eval allocates a counter for every level up to the highest.
    if abs(relevance := int(text)) > 10**6:
        raise ValueError(text)
    return relevance


def _read(path: Path, layout: _Layout, parse: Callable[[str], T]) -> dict[str, dict[str, T]]:
    table: dict[str, dict[str, T]] = {}
    for number, line in enumerate(_text_of(path).splitlines(), start=1):
        if not (cells := line.split()) or cells[0].startswith("#"):
            continue
        try:
            if len(cells) != len(layout.columns):
                raise ValueError(line)
            query, source, value = cells[0], cells[2], parse(cells[layout.value])
        except ValueError as error:
            raise PlagscopeError(
                f"{path}, line {number}: {line[:80]!r} is not a line of {layout.kind}. Write "
                f"'{' '.join(layout.columns)}', with spaces or tabs between, and check the "
                "arguments' order."
            ) from error
        if table.setdefault(query, {}).setdefault(source, value) != value:
            raise PlagscopeError(
                f"{path}, line {number}: {source} stands twice for the query {query}. Keep one."
            )
    return table


def _text_of(path: Path) -> str:
    if path.suffix.lower() != ".gz":
        return read_any_encoding(path)
    try:
        return gzip.decompress(path.read_bytes()).decode("utf-8-sig")
    except (OSError, EOFError, zlib.error, UnicodeError) as error:
        raise PlagscopeError(f"{path} cannot be read as gzipped UTF-8: {error}.") from error
