"""Plagdet on each kind of generated case, for Plagscope and the reference detectors.

python -m benchmarks.generated [--books N] [--originals N] [--jobs N]
"""

import argparse
import os
import shutil
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from plagscope.api import generate, pan
from plagscope.api.evaluate import evaluate
from plagscope.generate.settings import Settings
from plagscope.pan.detectors import EXTERNAL_METHODS, INTRINSIC_METHODS
from plagscope.pan.evaluation import Evaluation
from training.corpora import CACHE, corpus

STRENGTHS = (0.2, 0.6, 1)
MIX = ",".join(
    ["none", *(f"{method}:{s}" for method in ("random", "semantic", "pos") for s in STRENGTHS)]
)
BOOKS = Settings(
    document_words=(2000, 8000), case_words=(25, 200), plagiarised_share=(0.15, 0.4), mix=MIX
)


def tagger_folder() -> Path | None:
    """Where .ci/run puts the spaCy model, unless the user has named another."""
    folder = CACHE / "spacy"
    return folder if folder.is_dir() and "PLAGSCOPE_TAGGER" not in os.environ else None


def make_artificial(out: Path, books: int, jobs: int | None) -> None:
    settings = replace(BOOKS, max_books=books)
    source = corpus("pan09-external") / "src"
    generate.artificial(source, out, seed=1, settings=settings, tagger=tagger_folder(), jobs=jobs)


def make_summaries(out: Path, originals: int, jobs: int | None) -> None:
    news = corpus("news-summaries")
    sample = out.with_name("originals")
    sample.mkdir()
    for path in sorted((news / "originals").iterdir())[:originals]:
        shutil.copy(path, sample)
    folders = sample, news / "summaries", news / "candidates"
    generate.summary(*folders, out, seed=1, tagger=tagger_folder(), jobs=jobs)


def align(folder: Path, method: str, jobs: int | None) -> Evaluation:
    out = folder / f"align-{method}"
    run = pan.align(
        folder / "pairs", folder / "src", folder / "susp", out, method=method, jobs=jobs
    )
    return scored(run, folder, out)


def external(folder: Path, method: str, jobs: int | None) -> Evaluation:
    out = folder / f"external-{method}"
    run = pan.external(folder / "src", folder / "susp", out, method=method, jobs=jobs)
    return scored(run, folder, out)


def intrinsic(folder: Path, method: str, jobs: int | None) -> Evaluation:
    out = folder / f"intrinsic-{method}"
    return scored(pan.intrinsic(folder / "susp", out, method=method, jobs=jobs), folder, out)


def scored(run: pan.Run, folder: Path, out: Path) -> Evaluation:
    for problem in run.problems:
        print(f"Not checked: {problem}")
    return evaluate(folder / "truth", out)[0]


def print_table(title: str, runs: dict[str, Evaluation]) -> None:
    first = next(iter(runs.values()))
    rows = [["Kind", "Cases", *runs], ["---"] * (2 + len(runs))]
    if len(first.kinds) > 1:
        for kind, row in first.kinds.items():
            figures = (f"{run.kinds[kind].scores.plagdet:.3f}" for run in runs.values())
            rows.append([kind, str(row.cases), *figures])
    overall = (f"{run.scores.plagdet:.3f}" for run in runs.values())
    rows.append(["all, with the clean documents", str(first.cases), *overall])
    print(f"\nGenerated data: {title}\n")
    print("\n".join(f"| {' | '.join(row)} |" for row in rows), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--books", type=int, default=400)
    parser.add_argument("--originals", type=int, default=40)
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        books, news = Path(scratch, "artificial"), Path(scratch, "summary")
        make_artificial(books, arguments.books, arguments.jobs)
        make_summaries(news, arguments.originals, arguments.jobs)
        for title, task, folder, methods in (
            ("artificial, pan align", align, books, EXTERNAL_METHODS),
            ("summary, pan align", align, news, EXTERNAL_METHODS),
            ("artificial, pan external", external, books, EXTERNAL_METHODS),
            ("artificial, pan intrinsic", intrinsic, books / "intrinsic", INTRINSIC_METHODS),
        ):
            print_table(title, {method: task(folder, method, arguments.jobs) for method in methods})


if __name__ == "__main__":
    main()
