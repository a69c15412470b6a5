"""Intrinsic detection: python -m benchmarks.intrinsic [quality] [essays] [generated] [speed]

The shipped model was fitted on none of the texts used here. Run `speed` on a quiet machine.
"""

import argparse
import csv
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from benchmarks.generated import BOOKS, intrinsic, print_table
from benchmarks.timing import plagscope
from plagscope import style
from plagscope.api import generate
from plagscope.api.style import style_of
from plagscope.model import Document, Span
from plagscope.pan.reference import everything, stamatatos
from plagscope.read.plain import decode
from training.corpora import corpus
from training.style import texts
from training.style.patchwork import published_samples
from training.style.quality import by_case_length, intrinsic_corpus, summary
from training.style.splicing import Sample, Splicer


def _default(text: str) -> list[Span]:
    return [passage.span for passage in style.profile(Document("text", text)).passages]


_METHODS: dict[str, Callable[[str], list[Span]]] = {
    "plagscope": _default,
    "stamatatos": stamatatos.detect,
    "everything": everything.detect,
}


def quality() -> None:
    _compare("pan09-intrinsic", list(intrinsic_corpus()), by_length=True)
    folder = corpus("short-answers")
    with (folder / "labels.csv").open(newline="") as labels:
        honest = {name for name, label in csv.reader(labels) if label == "non"}
    answers = [path for path in folder.rglob("*.txt") if path.name in honest]
    profiles = [style_of(decode(path.read_bytes())) for path in answers]
    print(
        f"short-answers: {len(profiles)} honest, "
        f"{sum(profile.not_judged is None for profile in profiles)} long enough to judge, "
        f"{sum(bool(profile.passages) for profile in profiles)} flagged"
    )


def essays() -> None:
    held_out = texts.dealt().held_out
    # The spliced sets below draw each host many times, so this is the fairer false alarm rate.
    for genre in ("article", "book"):
        hosts = [text.analysed for text in held_out if text.genre == genre]
        for words in (300, 1000, 2500):
            openings = [host.text[: host.ends[words - 1]] for host in hosts if len(host) >= words]
            flagged = sum(bool(_default(opening)) for opening in openings)
            print(
                f"first {words} words of each held-out {genre}: {flagged}/{len(openings)} flagged"
            )
    splicer = Splicer(held_out, seed=3)
    for words, one_topic in ((300, True), (1000, False), (1000, True), (2500, True)):
        samples = list(splicer.essays(400, words=(words, words), one_topic=one_topic))
        subject = "a nearby subject" if one_topic else "any subject"
        _compare(f"held-out hosts of {words} words, insertions on {subject}", samples)
    articles = [text for text in held_out if text.genre == "article"]
    patched = published_samples(articles, 400, (500, 3000), Random(3), 1, ("none", "many"))
    _compare("held-out articles, many short insertions on a nearby subject", list(patched))


def generated() -> None:
    """As in benchmarks.generated, but only from books that training never saw."""
    with tempfile.TemporaryDirectory() as scratch:
        books, out = Path(scratch, "books"), Path(scratch, "corpus")
        books.mkdir()
        for text in texts.dealt().held_out:
            if text.genre == "book":
                name = Path(text.name).name
                (books / name).write_bytes((corpus("pan09-external") / "src" / name).read_bytes())
        settings = replace(BOOKS, intrinsic_share=1, documents_per_book=4)
        generate.artificial(books, out, seed=1, settings=settings, jobs=1)
        runs = {method: intrinsic(out / "intrinsic", method, 1) for method in _METHODS}
        print_table("held-out books, pan intrinsic", runs)


def speed() -> None:
    seconds = {method: _command_seconds(method) for method in ("stamatatos", "plagscope") * 2}
    print(
        *(f"pan intrinsic, {method}: {value:.1f} CPU s" for method, value in seconds.items()),
        f"ratio {seconds['plagscope'] / seconds['stamatatos']:.2f}",
        sep="\n",
    )
    joined = " ".join(sample.text for sample in intrinsic_corpus())
    _default(joined[:8_000_000])  # Later runs then meet only words that are already known.
    for characters in (125_000, 500_000, 2_000_000, 8_000_000):
        began = time.process_time()
        _default(joined[:characters])
        rate = (time.process_time() - began) / characters * 1e6
        print(f"one text of {characters:>9,} characters: {rate:.2f} CPU s per million")


def _compare(title: str, samples: Sequence[Sample], by_length: bool = False) -> None:
    print(title)
    for name, detect in _METHODS.items():
        found = [detect(sample.text) for sample in samples]
        print(f"  {name:<11}{summary(samples, found)}", flush=True)
        for line in by_case_length(samples, found) if by_length else ():
            print(f"    {line}")


def _command_seconds(method: str) -> float:
    """CPU time of the whole command, start-up included."""
    with tempfile.TemporaryDirectory() as scratch:
        folders = corpus("pan09-intrinsic") / "susp", Path(scratch, "out")
        return plagscope("pan", "intrinsic", *folders, "--method", method, "--jobs", 1).seconds


def main() -> None:
    parts = {part.__name__: part for part in (quality, essays, generated, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), metavar="PART")
    for name in parser.parse_args().parts:
        if name not in parts:
            parser.error(f"choose from {', '.join(parts)}")
        parts[name]()


if __name__ == "__main__":
    main()
