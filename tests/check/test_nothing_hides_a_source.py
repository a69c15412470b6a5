import json
import tempfile
from contextlib import chdir
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import plagscope
from plagscope import PlagscopeError
from tests import documents
from tests.check.checking import check, sources_by_name
from tests.check.prose import PASSAGES, essay, filler
from tests.engine.test_pair import ORIGINAL, REWORDED

CONTEXTS = ("template", "indexed class", "indexed draft", "draft", "unrelated", "second copy")


def record(author, text):
    return json.dumps({"id": "essay", "author": author, "text": text})


def holders(document):
    return {each.source for match in document.counted for each in (match, *match.also_in)}


@settings(max_examples=12)
@example(REWORDED, 4, {"template"})
@example(REWORDED, 0, set(CONTEXTS))
@given(
    st.sampled_from([ORIGINAL, REWORDED, ORIGINAL[: ORIGINAL.index(" Its")]]),
    st.integers(0, 6),
    st.sets(st.sampled_from(CONTEXTS), min_size=1),
)
def test_no_context_removes_a_source_that_holds_a_passage(passage, copiers, contexts):
    cover = " ".join(PASSAGES[:2])
    work = {n: f"{cover}\n\n{essay(n, passage) if n <= copiers else essay(n)}" for n in range(8)}
    draft = record("0", f"{work[0]} That is all for now.")
    files = {f"class/{n}.jsonl": record(str(n), text) for n, text in work.items()}
    files |= {"sources/reading.txt": essay(9, ORIGINAL), "cover.txt": cover, "old.jsonl": draft}
    files |= {"class/draft.jsonl": draft} if "draft" in contexts else {}
    files |= {"sources/again.txt": essay(9, ORIGINAL)} if "second copy" in contexts else {}
    for n in range(12 * ("unrelated" in contexts)):
        files[f"sources/{n}.txt"] = f"{PASSAGES[n + 2]} {filler(n, 300)}"
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name, text in files.items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text, "utf-8")
        indexed = {"indexed class": "class", "indexed draft": "old.jsonl"}
        indexes = sorted(contexts & indexed.keys())
        for name in indexes:
            plagscope.index.add(name, indexed[name], jobs=1)
        templates = ["cover.txt"] * ("template" in contexts)
        report = check("class", sources="sources", index=indexes, templates=templates)
    for document in report.documents:
        is_a_copier = int(document.document.author) <= copiers
        assert ("sources/reading.txt" in holders(document)) == is_a_copier


def test_a_students_own_draft_ranks_below_the_reading_that_both_copy(write):
    text = essay(0, ORIGINAL)
    write({"draft.jsonl": record("Dee (14)", text), "reading.txt": essay(1, ORIGINAL)})
    write({"final.jsonl": record("Dee (14)", f"{text} The end.")})
    plagscope.index.add("index", "draft.jsonl", jobs=1)
    [document] = check("final.jsonl", sources="reading.txt", index="index").documents
    origins = [match.origin for match in document.matches]
    assert origins == ["own-earlier-work", "source", "own-earlier-work"]
    assert document.matches[1].text == ORIGINAL


def test_a_class_in_the_index_does_not_crowd_out_the_reading_in_it(write):
    write(
        {f"class/{n}.txt": essay(n, ORIGINAL) for n in range(20)} | {"z.txt": essay(21, ORIGINAL)}
    )
    plagscope.index.add("index", ["class", "z.txt"], jobs=1)
    assert list(sources_by_name(check("class", index="index")).values()) == [["z.txt"]] * 20


def test_an_indexed_text_is_seen_through_as_a_source_is(write):
    spaced_in_white = [p for word in ORIGINAL.split() for p in (word, documents.White("x"))]
    write({"old.docx": documents.docx([essay(1), spaced_in_white]), "new.txt": essay(0, ORIGINAL)})
    plagscope.index.add("index", "old.docx", jobs=1)
    for given_as in ({"sources": "old.docx"}, {"index": "index"}):
        assert [m.text for m in check("new.txt", **given_as).documents[0].counted] == [ORIGINAL]


@pytest.mark.parametrize("order", [["a", "b"], ["b", "a"]])
def test_every_index_is_searched(write, order):
    write({"a.txt": essay(1, ORIGINAL), "b.txt": essay(2, PASSAGES[0])})
    write({"essay.txt": essay(0, ORIGINAL, essay(3), PASSAGES[0])})
    for name in order:
        plagscope.index.add(name, f"{name}.txt", jobs=1)
    report = check("essay.txt", index=order)
    assert sources_by_name(report) == {"essay.txt": ["a.txt", "b.txt"]}
    assert report.compared_with.indexed == 2


def test_a_passage_whose_source_is_left_out_falls_to_the_next(write):
    edited = ORIGINAL.replace(" the ", " that ", 2)
    write({f"class/{n}.txt": essay(n, ORIGINAL) for n in range(2)})
    write({"readings/a.txt": essay(5, ORIGINAL), "readings/b.txt": essay(6, edited)})

    def first(*names):
        report = check("class", sources="readings", leave_out=names)
        return sources_by_name(report)["class/0.txt"], report.compared_with.left_out

    assert first() == (["readings/a.txt"], ())
    assert first("a.txt") == (["readings/b.txt"], ("readings/a.txt",))
    assert first("readings")[0] == ["class/1.txt"]
    with pytest.raises(PlagscopeError, match="to leave out"):
        first("c.txt")


def test_a_match_under_the_size_asked_for_falls_to_a_source_that_has_more(write):
    write({f"class/{n}.txt": essay(n, ORIGINAL) for n in range(2)})
    write({"reading.txt": essay(5, ORIGINAL[: ORIGINAL.index(" Its")])})

    def sources(words):
        return sources_by_name(check("class", sources="reading.txt", min_words=words))[
            "class/0.txt"
        ]

    assert sources(None) == ["class/1.txt", "reading.txt"]
    assert (sources(30), sources(100)) == (["class/1.txt"], [])


def test_of_twelve_worksheets_only_the_two_that_share_answers_are_a_pair(write):
    questions = [f"{n}. What does the passage say about {filler(n, 5)}?" for n in range(1, 6)]

    def sheet(student):
        answers = [filler(f"{max(student, 1)} {n}", 20) for n in range(5)]
        return "\n".join(f"{q}\n{a}." for q, a in zip(questions, answers, strict=True))

    write({f"class/{student:02}.txt": sheet(student) for student in range(12)})
    report = check("class")
    assert [pair.names for pair in report.pairs] == [("class/00.txt", "class/01.txt")]
    assert [group.names for group in report.groups] == [report.pairs[0].names]
    assert report.documents[0].similarity > 0.95
    assert not any(match.also_in for d in report.documents for match in d.counted)
