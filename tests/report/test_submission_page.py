"""The view of one submission, in Chromium."""

import base64
from dataclasses import replace

import pypdfium2
from selenium.webdriver import Keys

from plagscope.model import Disguise, Span
from plagscope.report.wording import percent
from tests.report import samples


def figure(page):
    return page.one("#similarity").text


def differing(page):
    return [page.texts(f".comparison .sides section:nth-child({n}) .differs") for n in (1, 2)]


def test_the_text_is_whole_and_each_match_carries_its_source_number(show):
    report = samples.small_class()
    page = show(report, 1)
    assert "".join(page.texts(".block")) == samples.ESSAY
    assert page.texts(".text mark") == [match.text for match in report.documents[0].matches]
    assert page.texts(".text mark.idle") == [samples.PROMPT, samples.QUOTED]
    numbers = [badge.get_attribute("data-label") for badge in page.all(".text button")]
    assert numbers == ["4", "3", "2", "2", "1"]


def test_the_strip_shows_where_a_match_falls_and_opens_it(show):
    page = show(samples.small_class(), 1)
    track, tick = page.one(".track").rect, page.all(".track .tick")[2]
    place = (tick.rect["x"] - track["x"]) / track["width"]
    assert abs(place - samples.ESSAY.index(samples.COPIED) / len(samples.ESSAY)) < 0.01
    tick.click()
    assert page.texts("mark.current") == [samples.COPIED]


def test_a_click_puts_the_passage_beside_its_source(show):
    page = show(samples.small_class(), 1)
    page.all(".text mark")[2].click()
    left, right = page.all(".passage")
    assert (left.text, right.text) == (samples.COPIED, samples.ORIGINAL)
    assert left.rect["y"] == right.rect["y"]
    assert differing(page) == [["A single", "while", "workshops"], ["One", "whereas", "foundries"]]
    assert "reading.pdf, page 12" in page.one(".comparison").text


def test_switching_an_exclusion_gives_the_figure_that_python_gives(show):
    report = samples.small_class()
    page = show(report, 1)
    assert figure(page) == percent(report.documents[0].similarity)
    page.one("input[name='cited quotation']").click()
    recounted = report.filtered(count=["cited quotation"]).documents[0]
    assert figure(page) == percent(recounted.similarity) == "56%"
    assert page.texts(".text mark.idle") == [samples.PROMPT]


def test_a_dismissal_moves_every_figure_outlives_a_reload_and_can_be_undone(show):
    page = show(samples.small_class(), 1)
    page.all(".track .tick")[4].click()
    assert page.texts(".passage") == [samples.SHARED] * 2
    page.one("#decide").click()
    assert page.texts("#similarity, #peers, .running strong") == ["25%", "0%", "25%"]
    page.driver.refresh()
    assert "the check found 48%" in page.one(".changed").text
    page.one(".neighbours a").click()
    page.wait(lambda: page.texts("td.column-total") == ["74%", "25%", "0%+"])
    page.driver.back()
    page.one(".changed button").click()
    assert figure(page) == "48%"


def test_the_keyboard_alone_steps_dismisses_and_closes(show):
    page = show(samples.small_class(), 1)
    page.press("p")
    assert page.texts("mark.current") == [samples.SHARED]
    page.press("nnnd")
    assert (page.texts("mark.current"), figure(page)) == ([samples.COPIED], "31%")
    page.press(Keys.ESCAPE)
    assert not page.one(".comparison").is_displayed()
    page.press(Keys.TAB + Keys.ENTER)
    assert "Excluded: cited quotation" in page.one(".comparison").text


def test_offsets_count_code_points(show):
    text = "😀𝒜 é\r\n" * 3000 + "a 😀 copied passage" + " 𠮷" * 5
    match = samples.match(text, "a 😀 copied passage", "source.txt", "a 😀 stolen passage")
    page = show(samples.single(text, match), 1)
    page.press("n")
    assert "".join(page.texts(".block")) == text
    assert page.texts(".text mark") == [match.text]
    assert differing(page) == [["copied"], ["stolen"]]


def test_a_sentence_that_was_only_moved_does_not_differ(show):
    text, source = "Coal got cheap. So towns grew fast.", "Then towns grew fast. Coal got cheap."
    page = show(samples.single(text, samples.match(text, text, "source.txt", source)), 1)
    page.press("n")
    assert differing(page) == [["So"], ["Then"]]


def test_a_long_edited_passage_stays_in_step_with_its_source(show):
    words = [f"w{n}" for n in range(9000)]
    text = " ".join("changed" if n % 500 == 7 else word for n, word in enumerate(words))
    added = " ".join(["added"] * 300)
    source = " ".join([*words[:4000], added, *words[4000:]])
    page = show(samples.single(text, samples.match(text, text, "book.txt", source)), 1)
    page.press("n")
    left, right = differing(page)
    assert left == ["changed"] * 18
    assert sorted(right) == sorted([added, *words[7::500]])


def test_a_book_length_match_is_compared_in_part_and_says_so(show):
    text = samples.prose(1, 200_000)
    match = samples.match(text, text, "book.txt", samples.prose(2, 200_000))
    page = show(samples.single(text, match), 1)
    page.press("n")
    assert "Only the first 100,000 characters" in page.texts(".remarks")[0]
    assert page.texts(".passage")[0] == text[:100_000]


def test_a_translation_marks_no_words(show):
    match = samples.match(samples.OWN, samples.OWN, "de.txt", "Meine Oma", kind="translation")
    page = show(samples.single(samples.OWN, match), 1)
    page.press("n")
    assert page.texts(".passage") == [samples.OWN, "Meine Oma"]
    assert differing(page) == [[], []]


def test_style_is_a_hint_apart_from_the_matches(show):
    page = show(samples.small_class(), 1)
    assert page.texts(".text .hint") == [samples.FLORID]
    assert not page.all("mark .hint")
    assert page.texts(".habits li") == ["Longer words", "More semicolons"]
    assert page.one(".curve .line").rect["width"] > 500


def test_disguises_and_an_unjudged_style_are_shown(show):
    page = show(samples.small_class(), 2)
    assert page.texts(".disguise") == ["Cаnals"]
    assert "Look-alike letters in 1 place" in page.one(".notices").text
    assert "Not judged. The text is too short." in page.visible_text()


def test_countless_disguises_are_counted_but_not_all_drawn(show):
    spans = tuple(Span(n, n + 1) for n in range(1, 12_000, 2))
    disguises = (Disguise("zero-width characters", spans),)
    page = show(samples.single("a\u200b" * 6000, disguises=disguises), 1)
    assert len(page.texts(".disguise")) == 5000
    assert "in 6,000 places" in page.one(".notices").text


def test_a_partly_checked_text_does_not_look_clean(show):
    page = show(samples.small_class(), 3)
    assert page.one(".headline").text == "0%+ similarity Not fully checked"
    assert "Pages 2 and 3 are images." in page.one(".notices").text


def test_paper_holds_the_evidence_and_none_of_the_controls(show):
    page = show(samples.small_class(), 1)
    pdf = base64.b64decode(page.driver.execute_cdp_cmd("Page.printToPDF", {})["data"])
    pages = [sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(pdf)]
    paper = " ".join(" ".join(pages).split())
    for printed in ("48%", "turnpike", "foundries", "page 12", "Excluded: template", "locked.pdf"):
        assert printed in paper
    for control in ("Export", "Overview", "dismiss"):
        assert control not in paper


def test_the_page_and_the_report_agree_on_a_figure_with_text_set_apart(show):
    report = samples.small_class()
    ada, *others = report.documents
    matches = [*ada.matches[:2], replace(ada.matches[2], credit="cited"), *ada.matches[3:]]
    ada = replace(ada, matches=tuple(matches), set_apart=(ada.matches[0].span,))
    report = replace(report, documents=(ada, *others))
    page = show(report, 1)
    assert figure(page) == percent(ada.similarity)
    parts = [percent(share) for share in ada.similarity_by_credit.values() if share]
    assert page.texts(".part.credit b") == parts
    page.one("input[name=template]").click()
    assert figure(page) == percent(report.filtered(count=["template"]).documents[0].similarity)
