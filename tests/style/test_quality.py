"""Floors on real texts. The models saw the classes' essays, so those only show breakage."""

import csv
import json

from plagscope import style
from plagscope.api.style import style_of
from plagscope.model import Document, Span
from plagscope.pan.annotations import Annotation
from plagscope.pan.files import read_annotations, read_text
from plagscope.pan.measures import score
from plagscope.read.plain import decode
from training.style.texts import unquoted


def test_pan09_intrinsic(corpus):
    folder = corpus("pan09-intrinsic")
    cases = read_annotations(folder / "truth")
    paths = sorted((folder / "susp").glob("*.txt"))
    found = [
        Annotation(path.name, passage.span)
        for path in paths
        for passage in style.profile(Document(path.name, read_text(path))).passages
    ]
    clean = {path.name for path in paths} - {case.document for case in cases}
    assert score(cases, found).plagdet >= 0.5
    assert len(clean & {flag.document for flag in found}) <= 0.1 * len(clean)


def test_honest_short_answers(corpus):
    folder = corpus("short-answers")
    with (folder / "labels.csv").open(newline="") as labels:
        honest = {name for name, label in csv.reader(labels) if label == "non"}
    answers = [path for path in folder.rglob("*.txt") if path.name in honest]
    profiles = [style_of(decode(path.read_bytes())) for path in answers]
    judged = [profile for profile in profiles if profile.not_judged is None]
    assert len(judged) >= 10
    assert sum(bool(profile.passages) for profile in judged) <= 0.1 * len(answers)


def test_planted_rewrites_get_a_hint_and_honest_learners_rarely_do(corpus):
    folder = corpus("classes")
    with (folder / "planted.csv").open(newline="") as rows:
        cases = [row for row in csv.DictReader(rows) if row["kind"] == "rewritten-passage"]
    found = 0
    for row in cases:
        case = Span(int(row["start"]), int(row["end"]))
        passages = style_of(read_text(folder / row["class"] / "planted" / row["file"])).passages
        found += 2 * sum(passage.span.overlap(case) for passage in passages) >= case.length
    assert 2 * found >= len(cases)
    honest = sorted(folder.glob("exam-*/essays/*"))[::4]
    assert sum(bool(style_of(read_text(path)).passages) for path in honest) <= 0.02 * len(honest)


def test_strangers_among_real_students_differ(corpus):
    first, second, last = (
        {
            record["author"]: record["text"]
            for record in map(json.loads, read_text(path).splitlines())
        }
        for path in (corpus("voices") / f"{name}.jsonl" for name in ("a1", "a3", "a5"))
    )
    authors = sorted(first.keys() & second.keys() & last.keys())
    class_, writers = authors[:-6], [*authors[-6:], *authors[6:-6]]
    voices = style.voices(
        [unquoted(last[writer]) for writer in writers],
        [[unquoted(first[author]), unquoted(second[author])] for author in class_],
    )
    assert sum(voice.differs for voice in voices[:6]) >= 3
    assert sum(voice.differs for voice in voices[6:]) <= 2
