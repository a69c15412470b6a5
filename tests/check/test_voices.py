"""An essay beside its author's earlier work, from an index or from the app's workspace."""

import json
from pathlib import Path

import pytest

from plagscope import index, write_report
from tests.app.serving import Server, document
from tests.check.checking import check
from tests.check.prose import essay

AUTHORS = 20


def as_jsonl(texts):
    records = ({"id": author, "author": author, "text": text} for author, text in texts.items())
    return "\n".join(map(json.dumps, records))


@pytest.fixture(scope="module")
def terms(corpus):
    """Three assignments of one class. In the last, every fourth student has a stranger's essay."""
    files = [corpus("voices") / f"a{number}.jsonl" for number in (1, 3, 5)]
    rows = [[json.loads(line) for line in path.read_text("utf-8").splitlines()] for path in files]
    by_author = [{str(row["author"]): row["text"] for row in own} for own in rows]
    authors = sorted(set.intersection(*map(set, by_author)))
    first, second, last = ({a: own[a] for a in authors[:AUTHORS]} for own in by_author)
    swapped = dict(zip(authors[:AUTHORS:4], authors[AUTHORS:], strict=False))
    return first, second, last | {a: by_author[2][b] for a, b in swapped.items()}, set(swapped)


def test_an_index_gives_each_authors_earlier_work(engine, write, terms, chromium):
    first, second, last, swapped = terms
    write(
        {"one.jsonl": as_jsonl(first), "two.jsonl": as_jsonl(second), "new.jsonl": as_jsonl(last)}
    )
    # The class itself is in the index too, and must not vouch for itself.
    index.add("index", ["one.jsonl", "two.jsonl", "new.jsonl"], jobs=1)
    report = check("new.jsonl", index="index", peers=False)
    voices = {each.document.author: each.style.voice for each in report.documents}
    assert {voice.earlier for voice in voices.values()} == {2}
    marked = {author for author, voice in voices.items() if voice.differs}
    assert len(marked & swapped) >= 2 > len(marked - swapped)

    chromium.open(write_report(report, Path("out").resolve()).as_uri())
    chromium.one("#search").send_keys("unlike earlier")
    assert len(chromium.all("td.column-name a")) == len(marked)
    chromium.one("td.column-name a").click()
    chromium.wait_for("in 2 earlier texts")
    assert "proofreader" in chromium.visible_text()


def test_the_app_judges_one_essay_among_the_earlier_class(engine, terms, tmp_path):
    first, _, last, _ = terms
    author = next(iter(last))
    with Server(tmp_path) as server:
        server.assignment("One").add({"one.jsonl": as_jsonl(first)})
        assignment = server.assignment("Two")
        assignment.add({"new.jsonl": as_jsonl({author: last[author]}), "stranger.txt": essay(0)})
        report = assignment.check()
    voice = document(report, "new.jsonl")["style"]["voice"]
    assert (voice["earlier"], voice["other_authors"]) == (1, AUTHORS - 1)
    assert document(report, "stranger")["style"]["voice"] is None


def test_too_little_to_go_on_does_not_read_as_alike(engine, write):
    write({"old.jsonl": as_jsonl({"ann": essay(0)}), "new.jsonl": as_jsonl({"ann": essay(1)})})
    page = write_report(check("new.jsonl", sources="old.jsonl"), Path("out"))
    voice = json.loads(page.with_suffix(".json").read_bytes())["documents"][0]["style"]["voice"]
    assert (voice["differs"], "too short" in voice["not_judged"]) == (None, True)
