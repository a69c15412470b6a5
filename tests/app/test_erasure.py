"""After an erasure, the workspace's bytes hold nothing of what was erased."""

import pytest

from plagscope.app.records.erasure import ERASED_SOURCE
from tests.app.serving import document, moodle, zipped
from tests.check.prose import PASSAGES, essay

# Ben borrows from Ada, so these stand in the context of his match.
ADAS_OWN = [sentence for part in essay(0).split("\n\n") for sentence in part.split(". ")]
ADAS_DRAFT = essay(0, PASSAGES[0], "My marmalade never sets in the winter.")


@pytest.fixture
def term(server):
    first, second = server.assignment("One", "Old course"), server.assignment("Two", "New course")
    first.add({"one.zip": moodle({"Ada Quill": ADAS_DRAFT, "Cleo Marsh": essay(1, PASSAGES[0])})})
    first.check()
    first.add({"one.zip": moodle({"Ada Quill": essay(0, PASSAGES[0], PASSAGES[1])})})
    second.add({"two.zip": moodle({"Ben Okoro": essay(2, PASSAGES[1]), "Dev Rao": essay(3)}, 200)})
    for assignment, name in ((first, "Cleo"), (second, "Ben")):
        match = document(assignment.check(), name)["matches"][0]
        assert "Ada Quill" in match["source"]
        assignment.decide(match["id"], counts=True).raise_for_status()
    ben = document(second.report(), "Ben")["id"]
    outcome = {"conclusion": "refer", "comment": "He had it from Ada Quill."}
    server.api.put(f"{second.path}/outcomes/{ben}", json=outcome).raise_for_status()
    return first, second


@pytest.mark.parametrize("what", ["student", "assignment", "course"])
def test_nothing_is_left_and_the_rest_goes_on(server, term, what):
    first, second = term
    traces = [*ADAS_OWN, "marmalade", "Quill_100", "Quill (100)"] + ["Quill"] * (what == "student")
    before = server.stored_bytes()
    assert all(trace.encode() in before for trace in traces)
    ada = next(each["id"] for each in server.get("/students") if "Ada" in each["name"])
    paths = {"student": f"/students/{ada}", "assignment": first.path}
    second.start(everything=True)
    server.api.delete(paths.get(what, "/courses?name=Old course")).raise_for_status()
    second.finished()
    after = server.stored_bytes()
    assert [trace for trace in traces if trace.encode() in after] == []
    ben = document(second.report(), "Ben")
    assert (ben["matches"], ben["outcome"]["conclusion"]) == ([], "refer")


def test_a_report_that_lost_a_source_says_so_until_it_is_checked_again(server, term):
    first, second = term
    ada = next(text for text in first.state()["texts"] if "Ada" in text["name"])
    server.api.delete(f"/texts/{ada['id']}").raise_for_status()
    assert not any((server.workspace / "cache").glob("*/*"))
    for assignment, name in ((first, "Cleo"), (second, "Ben")):
        assert document(assignment.report(), name)["unchecked"] == [ERASED_SOURCE]
    assert second.check()["complete"]


def test_an_erased_source_leaves_the_report(server):
    assignment = server.assignment()
    assignment.add({"a.txt": essay(0, PASSAGES[0])})
    state = assignment.add(
        {"book.txt": f"{PASSAGES[0]} {PASSAGES[1]}", "z.pdf": b"%PDF-"}, "sources"
    )
    assignment.check()
    for text in state["texts"][1:]:
        server.api.delete(f"/texts/{text['id']}").raise_for_status()
    stored = server.stored_bytes()
    assert not any(each in stored for each in (b"book.txt", b"z.pdf", PASSAGES[1][:40].encode()))


def test_a_students_unreadable_files_go_with_them(server):
    folder = "Ada Quill_100_assignsubmission_file_"
    files = {"scan.pdf": b"%PDF-1.7 by Ada", "notes.xyz": b"?"}
    server.assignment().add(
        {"class.zip": zipped({f"{folder}/{n}": own for n, own in files.items()})}
    )
    (ada,) = server.get("/students")
    server.api.delete(f"/students/{ada['id']}").raise_for_status()
    assert b"Ada" not in server.stored_bytes()


def test_a_text_that_was_renamed_since_a_check_is_erased_from_it_too(server):
    assignment = server.assignment()
    assignment.add({"essay.txt": essay(5), "ben.txt": essay(2, PASSAGES[0])})
    assignment.add({"essay.txt": essay(0, PASSAGES[0])})
    assert document(assignment.check(), "ben")["matches"][0]["source"] == "(2) essay.txt"
    assignment.answer_all(True)
    assert document(assignment.report(), "ben")["unchecked"] == [ERASED_SOURCE]
    server.api.delete(f"/texts/{assignment.state()['texts'][1]['id']}").raise_for_status()
    assert ADAS_OWN[0].encode() not in server.stored_bytes()
