"""What `check` does in real classes, each judged by forests that never saw its question."""

import csv
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random

from plagscope import index
from plagscope.check.run import Job, run
from plagscope.engine import Engine
from plagscope.model import DocumentReport, Match, Report, Span
from plagscope.runtime.executors import InProcess, open_executor
from training.assignments import WORLD_LANGUAGES, class_folds, world_fold
from training.corpora import corpus
from training.held_out import held_out

KINDS = ("rewritten-essay", "rewritten-passage", "copied-passage")
_COPIED = ("verbatim", "edited")
HEADER = (
    "| Classes | Honest flagged | For a rewording | At 25% or more | Uncertain only "
    "| Rewritten essays | Rewritten passages | Copied passages | Matched text in the planted span |"
)


@dataclass(frozen=True)
class Case:
    file: str
    kind: str
    original: str
    span: Span


@dataclass(frozen=True)
class Outcome:
    name: str
    honest: list[DocumentReport]
    planted: list[tuple[Case, DocumentReport]]


def folder_of(name: str) -> Path:
    return corpus("world-classes" if name.startswith(WORLD_LANGUAGES) else "classes") / name


def unacquainted(engine: Engine, name: str) -> Engine:
    """With models that never saw this class's question or, outside English, its language."""
    is_english = not name.startswith(WORLD_LANGUAGES)
    return held_out(engine, class_folds()[name] if is_english else world_fold(name))


def cases_of(name: str) -> list[Case]:
    with (folder_of(name).parent / "planted.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["class"] == name]
    return [
        Case(row["file"], row["kind"], row["original"], Span(int(row["start"]), int(row["end"])))
        for row in rows
    ]


def checked(job: Job, engine: Engine) -> Report:
    with tempfile.TemporaryDirectory() as workspace:
        return run(job, engine, Path(workspace), InProcess())


def whole_class(engine: Engine, name: str) -> Outcome:
    folder = folder_of(name)
    job = Job([folder / "essays", folder / "planted"], list(folder.glob("readings")))
    return _outcome(name, [checked(job, unacquainted(engine, name))])


def small_classes(size: int, engine: Engine, name: str) -> Outcome:
    """The class dealt into groups, each planted essay with its original."""
    folder, cases = folder_of(name), cases_of(name)
    others = _honest_files(name)
    groups = [[folder / "planted" / c.file, folder / "essays" / c.original] for c in cases]
    groups = [[*group, *(others.pop() for _ in range(size - 2))] for group in groups]
    groups += [others[first : first + size] for first in range(0, len(others) - size + 1, size)]
    engine = unacquainted(engine, name)
    return _outcome(name, [checked(Job(group), engine) for group in groups])


def against_an_index(engine: Engine, name: str) -> Outcome:
    """The planted essays and ten honest ones, each by itself, against the rest in a large index."""
    folder, honest = folder_of(name), _honest_files(name)[:10]
    with tempfile.TemporaryDirectory() as scratch:
        archive = Path(scratch, "archive")
        for other, fold in class_folds().items():
            if fold == class_folds()[name]:
                shutil.copytree(corpus("classes") / other / "essays", archive / other)
        for path in honest:
            (archive / name / path.name).unlink()
        index.add(Path(scratch, "index"), archive, jobs=1)
        engine = unacquainted(engine, name)
        jobs = (
            Job([path], indexes=[Path(scratch, "index")])
            for path in [*honest, *sorted((folder / "planted").iterdir())]
        )
        return _outcome(name, [checked(job, engine) for job in jobs])


def _honest_files(name: str) -> list[Path]:
    originals = {case.original for case in cases_of(name)}
    paths = sorted((folder_of(name) / "essays").iterdir())
    Random(name).shuffle(paths)
    return [path for path in paths if path.name not in originals]


def _outcome(name: str, reports: Sequence[Report]) -> Outcome:
    by_file = {Path(d.name).name: d for report in reports for d in report.documents}
    cases = cases_of(name)
    involved = {file for case in cases for file in (case.file, case.original)}
    honest = [document for file, document in by_file.items() if file not in involved]
    return Outcome(name, honest, [(case, by_file[case.file]) for case in cases])


def _from_students(document: DocumentReport) -> list[Match]:
    return [match for match in document.counted if match.origin != "source"]


def _share(document: DocumentReport) -> float:
    return replace(document, matches=tuple(_from_students(document))).similarity


def is_found(case: Case, document: DocumentReport) -> bool:
    named = (match for match in document.counted if Path(match.source).name == case.original)
    return 2 * sum(match.span.overlap(case.span) for match in named) >= case.span.length


def row(label: str, outcomes: Sequence[Outcome]) -> str:
    honest = [document for outcome in outcomes for document in outcome.honest]
    shares = list(map(_share, honest))
    reworded = sum(any(m.kind not in _COPIED for m in _from_students(each)) for each in honest)
    uncertain = sum(
        not share and any(m.excluded == "uncertain" and m.origin != "source" for m in each.matches)
        for each, share in zip(honest, shares, strict=True)
    )
    planted = [each for outcome in outcomes for each in outcome.planted]
    flagged = sum(share > 0 for share in shares)
    found = (
        f"{sum(own)} of {len(own)}"
        for kind in KINDS
        for own in [[is_found(case, document) for case, document in planted if case.kind == kind]]
    )
    matched = [(m.span, case.span) for case, document in planted for m in _from_students(document)]
    inside = sum(span.overlap(truth) for span, truth in matched)
    cells = (
        f"{flagged} of {len(shares):,} ({flagged / len(shares):.1%})",
        f"{reworded} ({reworded / len(shares):.1%})",
        str(sum(share >= 0.25 for share in shares)),
        str(uncertain),
        *found,
        f"{inside / sum(span.length for span, _ in matched):.1%}",
    )
    return f"| {label} | {' | '.join(cells)} |"


def calibration_rows(outcomes: Sequence[Outcome]) -> Iterator[str]:
    """Each pair of essays once, at its best score. It is real if it was planted."""
    best: dict[tuple[str, frozenset[str]], float] = defaultdict(float)
    for outcome in outcomes:
        for document in [*outcome.honest, *(document for _, document in outcome.planted)]:
            for match in (m for m in document.matches if m.excluded in (None, "uncertain")):
                pair = outcome.name, frozenset(Path(n).name for n in (document.name, match.source))
                best[pair] = max(best[pair], match.score)
    planted = {(o.name, frozenset((c.file, c.original))) for o in outcomes for c, _ in o.planted}
    scored = [(score, pair in planted) for pair, score in best.items()]
    for low, high in ((0.5, 0.85), (0.85, 0.99), (0.99, 1.0)):
        if own := [each for each in scored if low <= each[0] and (each[0] < high or high == 1)]:
            score, real = (sum(column) / len(own) for column in zip(*own, strict=True))
            yield f"| {low} to {high} | {len(own)} | {score:.2f} | {real:.2f} |"


def outcomes(
    method: Callable[[Engine, str], Outcome], engine: Engine, kinds: tuple[str, ...]
) -> list[Outcome]:
    world = sorted(path.name for path in corpus("world-classes").iterdir() if path.is_dir())
    names = [name for name in (*class_folds(), *world) if name.startswith(kinds)]
    with open_executor(None) as executor:
        return list(executor.map(partial(method, engine), names))


def whole_classes(_: Path) -> Iterator[str]:
    found = outcomes(whole_class, Engine.open(), ("exam", "university"))
    yield HEADER
    yield row("All", found)
    for kind in ("exam", "university"):
        yield row(f"– `{kind}-`", [outcome for outcome in found if outcome.name.startswith(kind)])
    yield "| Score | Pairs | Mean score | Share that were planted |"
    yield from calibration_rows(found)


def world_classes(_: Path) -> Iterator[str]:
    found = outcomes(whole_class, Engine.open(), WORLD_LANGUAGES)
    yield HEADER
    yield row("All", found)
    for name in (*WORLD_LANGUAGES, *(outcome.name for outcome in found)):
        yield row(f"– `{name}`", [outcome for outcome in found if outcome.name.startswith(name)])
    for size in (6, 3):
        method = partial(small_classes, size)
        yield row(f"In classes of {size}", outcomes(method, Engine.open(), WORLD_LANGUAGES))


def other_settings(_: Path) -> Iterator[str]:
    engine, kinds = Engine.open(), ("exam", "university")
    yield HEADER
    for size in (6, 3):
        yield row(f"In classes of {size}", outcomes(partial(small_classes, size), engine, kinds))
    yield row("One essay against an index", outcomes(against_an_index, engine, kinds))
    yield row("Without the encoder", outcomes(whole_class, Engine(), kinds))
    yield row("`reading-`", outcomes(whole_class, engine, ("reading",)))
