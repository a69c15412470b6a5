"""PDFs that PDFium alone misreads, as Chromium, LibreOffice and pdfLaTeX write them."""

import pytest

from plagscope.read.formats import parse
from tests import documents, programs
from tests.check.prose import PASSAGES

SCRIPTS = {
    "arabic": "الأطفال لا يحملون الماء (كل صباح) منذ عام 1931، وقال Bo Lee إن ثلاثة آبار جفت.",
    "vowelled": "كَتَبَ الوَلَدُ رِسَالَةً إِلَى أَبِيهِ",
    "persian": "ماهیگیران در سال ۱۳۱۰ قایق خود را به لنگرگاه بیرونی بردند.",
    "hebrew": "הדייגים העבירו 12 סירות אל המזח החיצוני בשנת 1931, והנמל נסגר.",
    "hindi": "बच्चे विद्यालय जाने से पहले प्रतिदिन लंबी नहर से पानी पहुँचाते थे।",
    "bengali": "জেলেরা তাদের নৌকাগুলি বাইরের ঘাটে সরিয়ে নিয়েছিল।",
    "tamil": "மீனவர்கள் தங்கள் படகுகளை வெளித் துறைக்குக் கொண்டு சென்றனர்.",
    "thai": "ชาวบ้านพึ่งพาบ่อน้ำเพียงบ่อเดียว เด็กต้องหิ้วน้ำกลับบ้าน",
    "mixed": "The sign over the door said بيت البحر in white paint, and nobody could read it.",
}
FROM_THE_RIGHT = ("arabic", "vowelled", "persian", "hebrew")
SENTENCE = "Fishermen moved their boats to the outer mole, and a firm dried all the seaweed."
SPACINGS = (-0.4, 0.5, 1.5, 3)


@pytest.fixture(scope="module", params=["chromium", "libreoffice"])
def pages(request, tmp_path_factory):
    paragraphs = {
        name: f'<p dir="{"rtl" if name in FROM_THE_RIGHT else "ltr"}">{text}</p>'
        for name, text in SCRIPTS.items()
    } | {n: f'<p><span style="letter-spacing: {n}pt">{SENTENCE}</span></p>' for n in SPACINGS}
    body = "".join(
        own.replace("<p", '<p style="page-break-before: always"', number > 0)
        for number, own in enumerate(paragraphs.values())
    )
    source = tmp_path_factory.mktemp(request.param) / "page.html"
    source.write_text(f'<!doctype html><meta charset="utf-8"><body>{body}</body>', "utf-8")
    is_browser = request.param == "chromium"
    pdf = programs.chromium(source) if is_browser else programs.libreoffice(source, "pdf")
    document = parse("PDF", pdf.read_bytes())
    ends = [*document.page_starts[1:], None]
    texts = (document.text[a:b].strip() for a, b in zip(document.page_starts, ends, strict=True))
    return dict(zip(paragraphs, texts, strict=True))


@pytest.mark.parametrize("script", SCRIPTS)
def test_each_script_is_read_as_it_was_typed(pages, script):
    assert pages[script] == SCRIPTS[script]


@pytest.mark.parametrize("points", SPACINGS)
def test_letter_spacing_neither_splits_nor_joins_words(pages, points):
    assert pages[points] == SENTENCE


def typeset(tmp_path, body, preamble=""):
    source = tmp_path / "paper.tex"
    document = rf"\begin{{document}}{body}\end{{document}}"
    source.write_text(rf"\documentclass[a4paper]{{article}}{preamble}{document}", "utf-8")
    return parse("PDF", programs.pdflatex(source).read_bytes())


@pytest.mark.parametrize("preamble", ["", r"\usepackage[T1]{fontenc}"])
def test_latex_accents_ligatures_and_quotation_marks(tmp_path, preamble):
    text = (
        "Über naïve élèves, ça: příští kůň, señor Gödel, Łódź, île, Åse — “fine baffling” offices."
    )
    assert typeset(tmp_path, text, preamble).text == text


def test_latex_footnotes_and_page_numbers_interrupt_no_sentence(tmp_path):
    sentences = [
        f"The boat called number {number} came home with the tide." for number in range(160)
    ]
    long_note = " ".join(["It was a long way round by the road."] * 110)
    marked = list(sentences)
    marked[3] += r"\footnote{Ilse Varga, \emph{The Shore} (1987), 40.}"
    marked[58] += rf"\footnote{{{long_note}}}"
    body, *notes = typeset(tmp_path, " ".join(marked)).text.split("\n\n")
    sentences[3] += "[1]"
    sentences[58] += "[2]"
    assert body == " ".join(sentences)
    assert notes == ["[1] Ilse Varga, The Shore (1987), 40.", f"[2] {long_note}"]


@pytest.mark.parametrize("every", [1, 5])
def test_libreoffice_line_numbers_are_not_text(tmp_path, every):
    paragraphs = [" ".join(PASSAGES[:3]) + " That was in 1931.", " ".join(PASSAGES[3:] * 2)]
    numbering = (
        f'<text:linenumbering-configuration text:offset="0.5cm" text:increment="{every}" '
        'style:num-format="1" text:number-position="left"/></office:styles>'
    )
    data = documents.with_parts(
        documents.odt(paragraphs),
        {"styles.xml": lambda part: part.replace("</office:styles>", numbering)},
    )
    (source := tmp_path / "paper.odt").write_bytes(data)
    pdf = programs.libreoffice(source, "pdf")
    assert parse("PDF", pdf.read_bytes()).text.split() == " ".join(paragraphs).split()
    assert "15" in programs.raw_text(pdf).split()
