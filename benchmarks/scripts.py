"""Unrelated news articles in eight languages, and one that copies a passage. Nothing is fitted."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

from benchmarks.classes import checked
from plagscope.check.run import Job
from plagscope.engine import Engine
from plagscope.model import DocumentReport, Span
from plagscope.pan.files import read_text
from training.corpora import corpus

_COPIER = "copier.txt"


def reports(engine: Engine, folder: Path) -> list[DocumentReport]:
    """Each article in its class, alone against the sources, and alone against the first."""
    essays, sources = sorted((folder / "essays").iterdir()), folder / "sources"
    jobs = [Job(essays, [sources])]
    jobs += [Job([essay], [own]) for essay in essays for own in (sources, sources / "source1.txt")]
    return [document for job in jobs for document in checked(job, engine).documents]


def copied_passage(folder: Path) -> Span:
    texts = read_text(folder / "essays" / _COPIER), read_text(folder / "sources" / "source1.txt")
    blocks = [b for b in SequenceMatcher(None, *texts, False).get_matching_blocks() if b.size > 20]
    return Span(blocks[0].a, blocks[-1].a + blocks[-1].size)


def unrelated_articles(_: Path) -> Iterator[str]:
    yield "| Language | Unrelated checks with any match | Copy found | Matched outside it |"
    for folder in sorted(corpus("scripts").iterdir()):
        found, passage = reports(Engine.open(), folder), copied_passage(folder)
        copiers = [each for each in found if each.name.endswith(_COPIER)]
        unrelated = [each for each in found if each not in copiers]
        inside = [sum(m.span.overlap(passage) for m in each.counted) for each in copiers]
        outside = sum(m.span.length - m.span.overlap(passage) for c in copiers for m in c.matches)
        flagged = f"{sum(bool(each.matches) for each in unrelated)} of {len(unrelated)}"
        yield f"| {folder.name} | {flagged} | {min(inside) / passage.length:.0%} | {outside} |"
