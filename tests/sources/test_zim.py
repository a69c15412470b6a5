"""ZIM files as sources."""

import re
import shutil

import pytest

from plagscope import write_report
from plagscope.model import PlagscopeError
from tests.app.serving import Server
from tests.check.checking import check
from tests.check.prose import PASSAGES, essay
from training import corpora

pytest.importorskip("libzim")
from tests.sources.zims import write_zim


@pytest.fixture(scope="module")
def zim(tmp_path_factory):
    articles = {f"Topic {n}": text.replace(". ", ".[1] ") for n, text in enumerate(PASSAGES)}
    return write_zim(tmp_path_factory.mktemp("zim") / "notes.zim", articles)


@pytest.fixture
def submission(tmp_path):
    (tmp_path / "essay.txt").write_text(essay(0, PASSAGES[7]))
    return tmp_path / "essay.txt"


def test_a_match_has_the_articles_title_and_address(engine, zim, submission, tmp_path, chromium):
    report = check(submission, sources=zim)
    (match,) = report.documents[0].counted
    assert (match.source, match.title, match.kind) == ("notes.zim/Topic 7", "Topic 7", "verbatim")
    assert (match.address, match.date) == ("https://wiki.example/Topic_7", "2030-01-31")
    assert "licence" not in match.excerpt.text
    assert (report.complete, report.documents[0].sent) == (True, ())

    chromium.open(write_report(report, tmp_path / "out").as_uri()).click("essay.txt")
    assert chromium.one(".heads a").get_attribute("href") == match.address
    assert "Compared with notes.zim." in chromium.visible_text()
    chromium.click("Export")
    chromium.expect(".dossier .source .name", ["Topic 7"])


@pytest.mark.parametrize("number", range(0, 20, 3))
def test_two_copied_sentences_are_found_wherever_they_begin(engine, zim, submission, number):
    submission.write_text(essay(number, PASSAGES[number]))
    found = check(submission, sources=zim).documents[0]
    assert [match.title for match in found.counted] == [f"Topic {number}"]


def test_files_that_cannot_be_searched_say_why(submission, tmp_path):
    bare = write_zim(tmp_path / "bare.zim", {"Topic": PASSAGES[0]}, indexed=False)
    (tmp_path / "cut.zim").write_bytes(bare.read_bytes()[:500])
    for name, why in (("bare", "no full-text index"), ("cut", "not a whole"), ("none", "missing")):
        with pytest.raises(PlagscopeError, match=why):
            check(submission, sources=tmp_path / f"{name}.zim")


def test_a_real_kiwix_file(engine, tmp_path):
    from libzim.reader import Archive

    if not (path := corpora.ARCHIVES / "wikibooks_be.zim").exists():
        pytest.skip(f"{path} is not there.")
    archive = Archive(path)
    items = (archive._get_entry_by_id(n).get_item() for n in range(archive.entry_count))
    pages = {i.title: bytes(i.content).decode() for i in items if i.mimetype == "text/html"}
    paragraphs = {
        re.sub("<[^>]*>", "", own): title
        for title, page in pages.items()
        for own in re.findall(r"<p[ >].*?</p>", page)
    }
    copied = max(paragraphs, key=len)
    (tmp_path / "essay.txt").write_text(copied, "utf-8")
    found = check(tmp_path / "essay.txt", sources=path).documents[0]
    assert {match.title for match in found.counted} == {paragraphs[copied]}
    assert found.counted[0].address.startswith("https://be.wikibooks.org/wiki/")
    assert found.similarity > 0.9


def test_the_app_searches_its_library_and_fetches_nothing_private(engine, zim, mock, tmp_path):
    with Server(tmp_path / "workspace") as server:
        shutil.copy(zim, server.workspace / "library")
        assignment = server.assignment()
        assignment.add({"essay.txt": f"{essay(0, PASSAGES[7])}\n\nReferences\n\n{mock.origin}/a"})
        assert assignment.check()["documents"][0]["matches"][0]["title"] == "Topic 7"
        asked = {"pages": [f"{mock.origin}/b"], "online": ["cited"]}
        server.api.post(f"{assignment.path}/check", json=asked).raise_for_status()
        assignment.finished()
        gaps = assignment.report()["documents"][0]["unchecked"]
        assert (["not public" in gap for gap in gaps], mock.requests) == ([True, True], [])
        assert assignment.check()["complete"]
