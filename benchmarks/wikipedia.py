"""Finding the source of students' answers in a ZIM file of many other articles."""

import csv
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from benchmarks import timing
from plagscope import check_submissions
from plagscope.pan.files import read_text
from plagscope.read.plain import decode
from tests.sources.zims import write_zim
from training.corpora import corpus

OTHER_ARTICLES = 20_000
_ARTICLE_WORDS = 300
# They share almost nothing with the source that is given for them.
_NOT_FINDABLE = ("g2pE_taskc.txt", "g4pD_taskb.txt")


def _others() -> Iterator[tuple[str, str]]:
    """Abstracts in computing, which is the answers' own field, then web pages and books."""
    for name in ("llm-paraphrase", "pan13", "human-paraphrase", "pan09-intrinsic"):
        for path in sorted(corpus(name).glob("s*/*.txt")):
            words = read_text(path).split()
            for first in range(0, len(words) - _ARTICLE_WORDS // 2, _ARTICLE_WORDS):
                yield f"{name} {path.stem} {first}", " ".join(words[first : first + _ARTICLE_WORDS])


def short_answers_in_a_zim(scratch: Path) -> Iterator[str]:
    folder = corpus("short-answers")
    labels = dict(csv.reader((folder / "labels.csv").read_text().splitlines()))
    sources = {p.stem: decode(p.read_bytes()) for p in folder.glob("*/source/*")}
    others = dict(islice(_others(), OTHER_ARTICLES))
    zim = write_zim(scratch / "articles.zim", sources | others)
    yield f"{len(others):,} other articles, {zim.stat().st_size / 1e6:.0f} MB"
    answers = sorted(folder.glob("*/answers/*"))
    runs = {
        "Each answer alone": [[path] for path in answers],
        "The answers to one question together": [[folder / task / "answers"] for task in "abc"],
    }
    for label, inputs in runs.items():
        checked = [
            (Path(document.name).name, {match.title for match in document.counted})
            for paths in inputs
            for document in check_submissions(paths, sources=zim, peers=False, jobs=1).documents
        ]
        reused = [(n, t) for n, t in checked if labels[n] != "non" and n not in _NOT_FINDABLE]
        traced = sum(f"orig_{Path(name).stem[-5:]}" in titles for name, titles in reused)
        honest = [bool(titles) for name, titles in checked if labels[name] == "non"]
        yield f"| {label} | {traced} of {len(reused)} | {sum(honest)} of {len(honest)} |"
    one = "check", answers[0], "--jobs", 1, "--out", scratch / "report", "--sources"
    given = timing.plagscope(*one, folder / "a" / "source")
    yield timing.row("One answer against its source", given)
    yield timing.row("against the ZIM file", timing.plagscope(*one, zim), given)
