import pytest

from plagscope.read.formats import parse
from plagscope.read.refusals import Refusal
from tests.documents import SCANNED_PAGE, pdf, pdf_of_pages, pdf_text

LEFT = [f"left {name} line of running text" for name in ("first", "second", "third", "last")]
RIGHT = [line.replace("left", "right") for line in LEFT]
PARAGRAPH = " ".join(f"word{number}" for number in range(900))


def column(lines, x=72, top=700, state=""):
    return [pdf_text(x, top - 14 * row, line, state) for row, line in enumerate(lines)]


def page_of(*commands):
    return parse("PDF", pdf_of_pages(["".join(commands)]))


def test_headers_and_page_numbers_do_not_break_a_paragraph():
    document = parse("PDF", pdf([PARAGRAPH], header="Ferries and bridges"))
    assert document.text == PARAGRAPH
    assert len(document.page_starts) == 3
    assert document.page_at(0) == 1
    assert document.page_at(PARAGRAPH.index("word899")) == 3
    assert document.text[document.page_starts[1] - 1 :].startswith(" word")


def test_a_year_that_ends_a_page_is_not_a_page_number():
    assert page_of(*column(["The bridge was opened in", "1931"], top=70)).text.endswith("1931")


@pytest.mark.parametrize("across", [False, True])
def test_columns_are_read_one_after_the_other_however_they_are_drawn(across):
    left, right = column(LEFT), column(RIGHT, x=320)
    drawn = [a + b for a, b in zip(left, right, strict=True)] if across else left + right
    title = "A title that is long enough to run across the gutter"
    document = page_of(pdf_text(72, 730, title), *drawn)
    assert document.text.split() == " ".join([title, *LEFT, *RIGHT]).split()


def test_a_table_is_read_across():
    rows = zip(column(["Ann", "Bo", "Cy"]), column(["1", "2", "3"], x=300), strict=True)
    assert page_of(*(a + b for a, b in rows)).text.split() == ["Ann", "1", "Bo", "2", "Cy", "3"]


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["the boats were aban-", "doned at last"], "the boats were abandoned at last"),
        (["a well-known and well-", "known man"], "a well-known and well-known man"),
        (["a time-", "table is a timetable, time"], "a timetable is a timetable, time"),
        (["near the Anglo-", "Saxon ford"], "near the Anglo-Saxon ford"),
        (["the boat -", "and the oar"], "the boat - and the oar"),
    ],
)
def test_hyphens_at_line_ends(lines, text):
    assert page_of(*column(lines)).text == text


def test_a_word_split_between_pages_is_joined():
    pages = [pdf_text(72, 400, "the boats were aban-"), pdf_text(72, 700, "doned at last")]
    document = parse("PDF", pdf_of_pages(pages))
    assert document.text == "the boats were abandoned at last"
    assert document.page_starts == (0, document.text.index("doned"))


def test_ligatures_are_spelled_out():
    encoding = b"/Encoding << /Differences [35 /fi 36 /ffl] >>"
    data = pdf_of_pages([pdf_text(72, 700, "#ne ba$ing")])
    data = data.replace(b"/Encoding /WinAnsiEncoding", encoding).replace(b"t /Courier", b"t /Symbo")
    assert parse("PDF", data).text == "fine baffling"


def test_image_only_pages_are_named_and_blank_ones_are_not():
    text = pdf_text(72, 500, "Typed words.")
    stamped = SCANNED_PAGE + pdf_text(72, 300, "Scanned with a phone")
    document = parse("PDF", pdf_of_pages([text, SCANNED_PAGE, stamped, "", text, SCANNED_PAGE]))
    (unchecked,) = document.unchecked
    assert unchecked.startswith("Pages 2-3, 6 were not checked")
    assert document.page_at(document.text.rindex("Typed")) == 5


@pytest.mark.parametrize("header", [None, "Scanned with a phone"])
def test_a_scan_is_refused_with_its_remedy(header):
    with pytest.raises(Refusal, match=r"no text layer.*OCR"):
        parse("PDF", pdf([SCANNED_PAGE] * 2, header))


def test_text_in_a_font_that_names_no_letters_is_not_passed_as_read():
    with pytest.raises(Refusal, match="fonts"):
        page_of(*column(["\x01\x03\x04\x05\x06\x07\x0e\x0f"[i:] * 8 for i in range(4)]))


def test_a_scans_text_layer_is_read_and_is_no_disguise():
    document = page_of(SCANNED_PAGE, *column(LEFT, state="3 Tr"))
    assert document.text == " ".join(LEFT)
    assert document.hidden == document.unchecked == ()
    assert "scan" in document.warnings[0]


@pytest.mark.parametrize(
    ("behind", "state", "is_hidden"),
    [
        ("", "0.98 g", True),
        ("", "0 0 0 0 k", True),
        ("", "/Courier 1 Tf", True),
        ("q 1 g 0 0 595 842 re f Q ", "1 g", True),
        ("q 0 0 0.3 rg 60 690 300 30 re f Q ", "1 g", False),
        ("", "0.6 g", False),
        ("", "/Courier 1 Tf 10 0 0 10 72 700 Tm -72 -700 Td", False),
    ],
)
def test_text_is_hidden_only_if_it_cannot_be_seen(behind, state, is_hidden):
    document = page_of(behind, pdf_text(72, 700, "some words", state))
    assert (document.text, document.hidden) == ("some words", ((0, 10),) * is_hidden)


def test_a_turned_page_is_read_in_lines():
    data = pdf_of_pages(["0 1 -1 0 800 0 cm " + "".join(column(LEFT))])
    document = parse("PDF", data.replace(b"/MediaBox", b"/Rotate 90 /MediaBox"))
    assert document.text == " ".join(LEFT)
