"""One essay against archives of 2,000 to a million entries. Needs a quiet machine, and 6 GB."""

import json
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from benchmarks.speed import english_books
from benchmarks.timing import Cost, plagscope, row
from plagscope import store

A_YEAR, YEARS, FEW = 200_000, 5, 2000
_RUNS, _RUN_WORDS = 12, 5
_REPEATS = 3


def entries(words: Sequence[str], year: int, count: int) -> Iterator[dict[str, str]]:
    """Sixty words each: three sentences, spliced from runs of five words of real books."""
    starts = np.random.default_rng(year).integers(len(words) - _RUN_WORDS, size=(count, _RUNS))
    for number, own in enumerate(starts.tolist()):
        runs = [" ".join(words[start : start + _RUN_WORDS]) for start in own]
        text = " ".join(f"{' '.join(runs[n : n + 4]).capitalize()}." for n in range(0, _RUNS, 4))
        yield {"id": f"{year}-{number}", "author": f"Student {number // 5}", "text": text}


def book_words() -> list[str]:
    return [word for book in english_books("src") for word in book.split() if word.isalpha()]


def add_year(index: Path, words: Sequence[str], year: int, count: int = A_YEAR) -> Cost:
    folder = index.with_name("year")
    folder.mkdir()
    lines = [json.dumps(entry) for entry in entries(words, year, count)]
    for first in range(0, count, 10_000):
        (folder / f"{first}.jsonl").write_text("\n".join(lines[first : first + 10_000]))
    added = plagscope("index", "add", index, folder, "--label", year, "--jobs", 1)
    shutil.rmtree(folder)
    return added


def write_essay(path: Path, words: Sequence[str]) -> None:
    """About 1,800 words of a book that is not indexed, and then one entry."""
    copied = list(entries(words, 0, FEW))[-1]["text"]
    path.write_text(f"{english_books('susp')[0][:10_000]}. {copied}", "utf-8")


def check_rows(essay: Path, indexes: Sequence[Path]) -> Iterator[str]:
    """The indexes take turns, and each gets its median."""
    out = essay.with_name("report")
    commands = [("check", essay, "--index", each, "--jobs", 1, "--out", out) for each in indexes]
    files = []
    for command in commands:
        files.append(_most_open_files(command))
        (checked,) = json.loads((out / "report.json").read_bytes())["documents"]
        if not any(f"0-{FEW - 1}" in match["source"] for match in checked["matches"]):
            raise SystemExit("The copied entry was not found.")
    turns = [[plagscope(*command) for command in commands] for _ in range(_REPEATS)]
    costs = [
        Cost(*map(statistics.median, zip(*own, strict=True))) for own in zip(*turns, strict=True)
    ]
    for index, measured, most in zip(indexes, costs, files, strict=True):
        snapshot = store.open_index(index)
        disk = sum(path.stat().st_size for path in index.iterdir()) / 1e6
        label = f"One essay against {len(snapshot):,} entries"
        facts = f"{len(snapshot.segments)} segments, {disk:,.0f} MB on disk, {most} open files"
        yield row(f"{label} ({facts})", measured, costs[0])


def _most_open_files(arguments: Sequence[object]) -> int:
    command = [sys.executable, "-m", "plagscope", *map(str, arguments)]
    most = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(OSError):
                most = max(most, len(list(Path(f"/proc/{process.pid}/fd").iterdir())))
            time.sleep(0.01)
    return most


def growth(scratch: Path) -> Iterator[str]:
    words = book_words()
    few, one_year, all_years = (scratch / name for name in ("few", "one-year", "all-years"))
    add_year(few, words, 0, FEW)
    for year in range(YEARS):
        yield row(
            f"`index add` of {A_YEAR:,} entries, year {year + 1}", add_year(all_years, words, year)
        )
        if year == 0:
            shutil.copytree(all_years, one_year)
    write_essay(scratch / "essay.txt", words)
    yield from check_rows(scratch / "essay.txt", [few, one_year, all_years])
    yield row(
        "Erasing one student", plagscope("index", "remove", all_years, "Student 7", "--jobs", 1)
    )
