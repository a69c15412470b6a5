"""The file that the page saves for one submission."""

import pytest

from tests.report import samples


@pytest.fixture
def save(chromium, tmp_path):
    def saved(page):
        behaviour = {"behavior": "allow", "downloadPath": str(tmp_path)}
        chromium.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
        page.one("#save").click()
        path = tmp_path / "report-Ada-essay-docx.html"
        page.wait(lambda: path.exists() and path.read_bytes().endswith(b"</html>"))
        chromium.get(path.as_uri())
        return path.read_text(encoding="utf-8")

    return saved


def test_an_export_holds_nothing_of_others_but_the_matched_passage(show, save, tmp_path):
    page = show(samples.small_class(), 1)
    page.one("#export").click()
    exported = save(page)
    whole = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    for private in ("Ben/", "s-202", "Zanzibar", "Cléo", "salt", "Dana", "Flo/", "Gus", "locked."):
        assert private in whole
        assert private not in exported
    page.press("p")
    assert page.texts(".passage") == [samples.SHARED] * 2
    assert "Submission 1 (name withheld)" in page.one(".sides").text
    assert "1 source could not be read" in page.one(".notices").text


def test_an_export_keeps_the_readers_decisions_and_choice_of_names(show, save):
    page = show(samples.small_class(), 1)
    page.press("nnnd")
    page.one("#export").click()
    for box in page.all("dialog input")[:2]:
        box.click()
    exported = save(page)
    assert "2023/Flo/essay.pdf" in exported
    assert "reading.pdf" not in exported
    assert page.one("#similarity").text == "31%"
    assert "the check found 48%" in page.one(".changed").text
