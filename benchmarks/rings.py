"""An essay and four rewrites of it in one class, judged by models that never saw its question."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.classes import unacquainted
from plagscope.check.batch import Batch
from plagscope.check.inputs import Settings, Texts
from plagscope.engine import Engine
from plagscope.model import Document
from plagscope.runtime.executors import InProcess, open_executor
from training import planting
from training.assignments import Assignment, classes, world_classes


def _ring(engine: Engine, size: int | None, assignment: Assignment) -> tuple[int, bool, int]:
    """The members with a match to another, whether they make one group, and the honest flagged."""
    original = assignment.rings[0].original
    rewrites = [r for r in (*assignment.rings, *assignment.rewrites) if r.original == original]
    ring = [assignment.essays[original], *(planting.assembled(r.parts).text for r in rewrites)]
    honest = [essay for essay in assignment.essays if essay not in ring]
    Random(0).shuffle(honest)
    members = [Document(f"ring {number}", text) for number, text in enumerate(ring)]
    others = [Document(f"honest {number}", text) for number, text in enumerate(honest[:size])]
    with tempfile.TemporaryDirectory() as scratch:
        engine = unacquainted(engine, assignment.name)
        batch = Batch(Texts(members + others), Settings(), engine, Path(scratch), InProcess())
        report = batch.report(batch.examine(batch.submissions))
    names = {member.name for member in members}
    return (
        sum(any(m.source in names for m in d.counted) for d in report.documents[: len(ring)]),
        any(names <= set(group.names) for group in report.groups),
        sum(bool(document.counted) for document in report.documents[len(ring) :]),
    )


def rings_of_five(_: Path) -> Iterator[str]:
    assignments = [each for each in (*classes(), *world_classes()) if each.rings]
    yield "| Honest classmates | Members matched | Rings that are one group | Honest flagged |"
    with open_executor(None) as executor:
        for size in (None, 5, 0):
            found = executor.map(partial(_ring, Engine.open(), size), assignments)
            members, whole, flagged = map(sum, zip(*found, strict=True))
            counts = f"{members} of {5 * len(assignments)} | {whole} of {len(assignments)}"
            yield f"| {'All' if size is None else size} | {counts} | {flagged} |"
