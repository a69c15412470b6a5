"""Turned, numbered, overprinted and filled-in pages, drawn by hand."""

import textwrap

import pytest

from plagscope.read import ocr
from plagscope.read.formats import parse
from plagscope.read.pdf import pages
from plagscope.text.disguises import disguises
from tests.check.prose import PASSAGES
from tests.documents import pdf_of_pages, pdf_text

TEXT = " ".join(PASSAGES[:3])
LINES = textwrap.wrap(TEXT, 60, break_on_hyphens=False)


def column(lines, x=100, top=560, state=""):
    return "".join(pdf_text(x, top - 14 * row, line, state) for row, line in enumerate(lines))


def one_by_one(text, spacing, x=40, y=560):
    """As Chromium draws letter spacing: each letter, and each space, is placed by itself."""
    return "".join(pdf_text(x + (6 + spacing) * n, y, letter) for n, letter in enumerate(text))


def read(*drawn):
    return parse("PDF", pdf_of_pages(drawn))


@pytest.mark.parametrize("flag", [0, 90, 180, 270])
@pytest.mark.parametrize(
    "turn", ["1 0 0 1 0 0", "0 1 -1 0 595 0", "-1 0 0 -1 595 842", "0 -1 1 0 0 842"]
)
def test_text_is_read_upright_however_it_and_its_page_are_turned(flag, turn):
    data = pdf_of_pages([f"{turn} cm " + column(LINES)])
    assert parse("PDF", data.replace(b"/MediaBox", b"/Rotate %d /MediaBox" % flag)).text == TEXT


def test_a_sideways_passage_on_an_upright_page_is_read_too():
    sideways = column(textwrap.wrap(PASSAGES[5], 40), x=60, top=300)
    document = read(column(LINES, top=750) + f"q 0 1 -1 0 595 0 cm {sideways} Q")
    assert document.text.split() == f"{TEXT} {PASSAGES[5]}".split()


@pytest.mark.parametrize("x", [60, 520])
@pytest.mark.parametrize("step", [1, 3])
@pytest.mark.parametrize("together", [True, False])
def test_line_numbers_are_left_out(x, step, together):
    numbers = [f"{n + 96:3}" if n % step == 0 else "" for n in range(len(LINES))]
    rows = [
        (pdf_text(x, 560 - 14 * row, number), pdf_text(100, 560 - 14 * row, line))
        for row, (number, line) in enumerate(zip(numbers, LINES, strict=True))
    ]
    drawn = rows if together else zip(*rows, strict=True)
    assert read("".join(piece for group in drawn for piece in group)).text == TEXT


def test_the_numbers_of_a_list_stay():
    lines = [f"{n}  Take the {n * 7} boats that lie by the wall" for n in range(1, 7)]
    assert read(column(lines)).text.split() == " ".join(lines).split()


@pytest.mark.parametrize("unit", ["page", "line", "letter"])
def test_overprinted_bold_is_read_once(unit):
    pieces = [
        (100 + 6 * place, 560 - 14 * row, piece)
        for row, line in enumerate(LINES)
        for place, piece in (enumerate(line) if unit == "letter" else [(0, line)])
    ]
    twice = [(pdf_text(x, y, own), pdf_text(x + 0.3, y + 0.2, own)) for x, y, own in pieces]
    drawn = zip(*twice, strict=True) if unit == "page" else twice
    assert read("".join(piece for group in drawn for piece in group)).text == TEXT


@pytest.mark.parametrize("spacing", [-0.4, 0.5, 1.5, 3])
def test_letters_placed_one_by_one_are_read_as_words(spacing):
    """PDFium takes two such lines for vertical text, and ends a line after each letter."""
    lines = ["Fishermen moved their boats to the outer mole and a firm", "dried all the seaweed"]
    drawn = (one_by_one(line, spacing, y=560 - 14 * row) for row, line in enumerate(lines))
    assert read("".join(drawn)).text == " ".join(lines)


@pytest.mark.parametrize("spacing", [-3, 1.5, 5])
def test_a_spaced_phrase_among_ordinary_lines_is_read_as_words(spacing):
    lead, phrase = "They waited until the morning and then took the ", "boats round the harbour"
    line = pdf_text(40, 574, lead) + one_by_one(phrase, spacing, 40 + 6 * len(lead), 574)
    assert read(line + column(LINES)).text.split() == f"{lead}{phrase} {TEXT}".split()


def test_letters_that_cannot_be_put_together_are_not_passed_as_read(monkeypatch):
    monkeypatch.setattr(pages, "glyphs_of", lambda *_: 1 / 0)
    assert "split up" in read(one_by_one("Fishermen moved their boats", 5)).unchecked[0]


@pytest.mark.parametrize("numbered", [False, True])
def test_a_repeated_line_that_heads_no_text_is_no_running_header(numbered):
    answers = [f"The ferry made {n} crossings that day." for n in (4, 9, 9)]
    drawn = [*(pdf_text(100, 790, answer) for answer in answers), column(LINES)]
    numbers = [pdf_text(290, 40, str(n + 1)) * numbered for n in range(len(drawn))]
    document = read(*(page + number for page, number in zip(drawn, numbers, strict=True)))
    assert document.text.split() == " ".join([*answers, TEXT]).split()


def test_a_blank_page_loses_its_running_header_and_number():
    header = pdf_text(100, 790, "Ferries and bridges")
    bodies = {"1": column(LINES[:4]), "ii": "", "3": column(LINES[4:])}
    assert read(*(header + own + pdf_text(290, 40, n) for n, own in bodies.items())).text == TEXT


@pytest.mark.parametrize("rule", ["", "100 600 300 1 re f "])
def test_visible_text_that_gives_no_words_is_not_passed_as_a_blank_page(monkeypatch, rule):
    monkeypatch.setattr(ocr, "missing", lambda: ocr.ILLEGIBLE)
    unspelled = f"{rule}/Span << /ActualText ( ) >> BDC {column(LINES)} EMC"
    (unchecked,) = read(column(LINES), unspelled, pdf_text(100, 560, "   ")).unchecked
    assert unchecked.startswith("Page 2 was not checked: its fonts")


@pytest.mark.parametrize(
    "annotation",
    ["/Subtype /Widget /FT /Tx /T (a) /V (%s)", "/Subtype /FreeText /Contents (%s)"],
)
def test_what_is_typed_into_a_form_or_onto_a_page_is_read(annotation):
    entry = f"/Annots [<< {annotation % PASSAGES[4]} /Rect [72 72 500 200] >>] /MediaBox"
    data = pdf_of_pages([column(LINES)]).replace(b"/MediaBox", entry.encode())
    assert parse("PDF", data).text == f"{TEXT}\n\n{PASSAGES[4]}"


def test_a_heading_under_a_full_line_starts_the_references():
    lines = [*LINES[:2], "and that line fills the measure right up to its very end.", "References"]
    entry = "Marlin, O. (2011). Salt and the small estuaries. Harbour Press."
    assert read(column([*lines, entry])).text.endswith(f"end.\n\nReferences\n\n{entry}")


@pytest.mark.parametrize(
    "filler",
    [
        column(["a1111111111"] * 5, top=300, state="1 g"),
        pdf_text(100, 300, "1234567890():,;", "/Courier 1 Tf"),
        "q 0 1 -1 0 595 0 cm " + pdf_text(20, 570, "job 17 on DISK4 with PROOFS", "1 g") + " Q",
        pdf_text(100, 20, "Typeset by the night shift", "3 Tr"),
    ],
)
def test_a_publishers_invisible_filler_is_no_disguise(filler):
    document = read(column(LINES) + filler)
    assert (document.text, disguises(document)) == (TEXT, [])


@pytest.mark.parametrize("place", [{"top": 300}, {"top": 48}])
def test_hidden_prose_is_still_flagged(place):
    padding = textwrap.wrap(PASSAGES[6] + PASSAGES[7], 80)[:4]
    document = read(column(LINES) + column(padding, state="1 g", **place))
    assert [disguise.kind for disguise in disguises(document)] == ["hidden text"]


def test_hidden_text_is_flagged_on_a_page_that_is_read_glyph_by_glyph():
    document = read(column(LINES) + column(LINES, x=100.3) + pdf_text(100, 300, "pale ink", "1 g"))
    assert [document.text[start:end] for start, end in document.hidden] == ["pale ink"]


def test_prose_in_a_running_header_is_read_once():
    header = column(textwrap.wrap(PASSAGES[9], 75), top=820)
    document = read(header + column(LINES[:4]), header + column(LINES[4:]))
    assert document.text == f"{TEXT}\n\n{PASSAGES[9]}"


def test_a_page_that_only_pdfium_can_read_says_if_its_letters_may_be_jumbled(monkeypatch):
    monkeypatch.setattr(pages, "glyphs_of", lambda *_: 1 / 0)
    encoding = b"/Encoding << /Differences [97 /afii57415 /afii57416] >>"
    data = pdf_of_pages([pdf_text(72, 700, "abab baba")])
    data = data.replace(b"/Encoding /WinAnsiEncoding", encoding).replace(b"t /Courier", b"t /Symbo")
    assert "out of order" in parse("PDF", data).unchecked[0]
    assert read(column(LINES) + column(LINES, x=100.3)).unchecked == ()
