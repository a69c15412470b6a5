"""A match keeps its id for as long as its text and its source do."""

from pathlib import Path

from tests.check.checking import check
from tests.check.prose import PASSAGES, essay

CLASS = {
    "class/ann.txt": essay(0, PASSAGES[0]),
    "class/bob.txt": essay(1, PASSAGES[1]),
    "class/cat.txt": essay(2, PASSAGES[1]),
    "readings/one.txt": PASSAGES[0],
}


def ids(report):
    return {Path(d.name).stem: [match.id for match in d.matches] for d in report.documents}


def test_ids_outlive_a_late_essay_and_new_names(write):
    write(CLASS)
    before = ids(check("class", sources="readings"))
    assert [len(own) for own in before.values()] == [1, 1, 1]
    write({"class/abe.txt": essay(3, PASSAGES[0])})
    Path("class/bob.txt").rename("class/robert.txt")
    Path("readings").rename("books")
    after = ids(check(Path("class").rename("again"), sources="books"))
    assert [after[name] for name in ("ann", "robert", "cat")] == list(before.values())


def test_another_source_or_text_gives_another_id(write):
    write({**CLASS, "other.txt": f"{PASSAGES[0]} {PASSAGES[5]}"})
    first = ids(check("class", sources="readings"))["ann"]
    assert ids(check("class", sources="other.txt"))["ann"] != first
    write({"class/ann.txt": essay(0, PASSAGES[0]) + " The end."})
    assert ids(check("class", sources="readings"))["ann"] != first


def test_two_students_with_one_text_share_no_id(write):
    write({**CLASS, "class/dee.txt": CLASS["class/ann.txt"]})
    report = check("class", sources="readings")
    every = [each.id for d in report.documents for each in (d, *d.matches)]
    assert len(every) == len(set(every))
