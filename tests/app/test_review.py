"""Decisions and outcomes, by several people."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from plagscope.app.records import people
from plagscope.app.records.workspace import Workspace
from tests.app.serving import document
from tests.check.prose import PASSAGES, essay


@pytest.fixture
def checked(server):
    assignment = server.assignment()
    assignment.add({"ann.txt": essay(0, PASSAGES[0]), "bob.txt": essay(1, PASSAGES[0])})
    return assignment, document(assignment.check(), "ann")["matches"][0]["id"]


@pytest.fixture
def kim(server):
    with Workspace(server.workspace).writing() as database:
        token = people.add(database, "Kim")
    with server.client(token) as client:
        yield client
    with Workspace(server.workspace).writing() as database:
        people.remove(database, "Kim")


def test_a_decision_says_who_and_when_and_every_form_carries_it(server, checked, kim):
    assignment, match = checked
    assert assignment.state()["left_to_read"] == 2
    said = assignment.decide(match, kim, counts=False, comment="A set pair.").json()
    bob = document(assignment.report(), "bob")["id"]
    kim.put(
        f"{assignment.path}/outcomes/{bob}", json={"conclusion": "no concern"}
    ).raise_for_status()
    assignment.add({"late.txt": essay(2)})
    ann = document(assignment.check(), "ann")
    decision = {"counts": False, "comment": "A set pair.", "by": "Kim", "at": said["at"]}
    assert (ann["matches"][0]["decision"], ann["similarity"]) == (decision, 0)
    assert assignment.state()["left_to_read"] == 0
    rows = csv.DictReader(io.StringIO(server.api.get(f"{assignment.path}/report.csv").text))
    assert [(row["dismissed_matches"], row["outcome"]) for row in rows][:2] == [
        ("1", ""),
        ("0", "no concern"),
    ]
    assert "A set pair." in server.api.get(f"{assignment.path}/report.html").text


def test_nobody_overwrites_what_they_have_not_seen(checked, kim):
    assignment, match = checked
    first = assignment.decide(match, kim, counts=False).json()
    assert assignment.decide(match, counts=True).status_code == 409
    assert assignment.decide(match, counts=True, replaces=None).status_code == 409
    assert assignment.decide(match, kim, counts=False, comment="Mine to change.").status_code == 200
    assert assignment.decide(match, counts=True, replaces=first["at"]).status_code == 409
    latest = assignment.server.get(f"{assignment.path}/review")[-1]
    assert assignment.decide(match, counts=True, replaces=latest["at"]).status_code == 200
    assert len(assignment.server.get(f"{assignment.path}/review")) == 3


def test_of_many_at_once_exactly_one_is_first(checked):
    assignment, match = checked
    with ThreadPoolExecutor(8) as pool:
        tries = pool.map(lambda _: assignment.decide(match, counts=True, replaces=None), range(8))
    assert sorted(answer.status_code for answer in tries) == [200] + [409] * 7


def test_a_decision_on_an_earlier_version_is_listed(checked):
    assignment, match = checked
    assignment.decide(match, counts=True, comment="Asked her to redo it.").raise_for_status()
    assignment.add({"ann2.txt": essay(0)}, replaces=assignment.state()["texts"][0]["id"])
    (gone,) = assignment.check()["decisions_without_match"]
    assert (gone["comment"], gone["source"]) == ("Asked her to redo it.", "bob.txt")
    assert PASSAGES[0].startswith(gone["passage"])
    assert assignment.decide(match, counts=False).status_code == 404
