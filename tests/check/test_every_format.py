"""One cited essay, as real programs write it, gives the same report from every format."""

import shutil
from difflib import SequenceMatcher

import pypdfium2 as pdfium
import pytest

from tests import documents, pictures, programs
from tests.check.checking import check
from tests.check.prose import PASSAGES

QUOTED = (
    "the keepers of the salt pans raked at first light, before the wind could carry sand onto the "
    "drying crust"
)
BLOCK = (
    "A pan that had once been flooded by rain was worthless for the rest of the season, so every "
    "household kept one child awake on cloudy nights to ring the bell and call the neighbours out "
    "with their tarpaulins. Nobody was ever paid for this watch, and nobody ever refused it."
)
NOTED = (
    "the tax on salt was collected by weight, which gave the carriers an excellent reason to "
    "travel only in dry weather"
)
COPIED = (
    "When the railway reached the coast it brought mined salt that was whiter and cheaper, and "
    "within fifteen years the sluices had rotted. The café at the junction still displays a "
    "wooden rake above its counter, although few of the customers could say what it was for."
)
ENTRIES = [
    "Marlin, O. (2011). Salt and the small estuaries of the western shore. Harbour Press.",
    "Tessier, N. (1998). Weights, measures and the carrying trades. Coastal Studies, 14(2), 33-58.",
]
READING = "\n\n".join(
    [f"By custom {QUOTED}.", BLOCK, f"Inland {NOTED}.", COPIED, "References", *ENTRIES]
)
ESSAY = "\n\n".join(
    [
        "# The salt makers",
        f'The work began early: "{QUOTED}" (Marlin, 2011, p. 12). I find that easy to believe.',
        "Rain was the great enemy, as Marlin (2011, p. 19) explains:",
        f"> {BLOCK}",
        f'Officials had their own worries, since "{NOTED}."[^1] Cheating went both ways.',
        *PASSAGES[:7],
        COPIED,
        *PASSAGES[7:9],
        "# References",
        *ENTRIES,
        "[^1]: Ilse Varga, *Taxing the Shore* (Lindmouth: Estuary Books, 1987), 40.",
    ]
)
EXPECTED = [
    (QUOTED, "cited quotation"),
    (BLOCK, "cited quotation"),
    (NOTED, "cited quotation"),
    (COPIED, None),
    (" ".join(["References", *ENTRIES]), "bibliography"),
]
PREAMBLE = r"""\documentclass[12pt,a4paper]{article}
\newcommand{\hypertarget}[2]{#2}
\setcounter{secnumdepth}{0}
\begin{document}
"""
BY_PANDOC = ["docx", "odt", "rtf", "html", "epub", "ipynb", "tex"]
BY_LIBREOFFICE = ["doc", "docx", "odt", "fodt", "rtf", "html", "pdf"]
NAMES = [
    "essay.md",
    "pandoc.pptx",
    *(f"pandoc.{extension}" for extension in BY_PANDOC),
    *(f"libreoffice.{extension}" for extension in BY_LIBREOFFICE),
    *("pdflatex.pdf", "chromium.pdf", "html.doc", "scan.pdf"),
]


def scan_of(pdf):
    with pdfium.PdfDocument(pdf) as file:
        images = [page.render(200 / 72, grayscale=True).to_pil() for page in file]
    scan = documents.pdf_of_pages([""] * len(images))
    for number, image in enumerate(images):
        scan = pictures.placed(scan, image.rotate(0.8, fillcolor=255), number)
    return scan


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    programs.need_ocr()
    work, folder = tmp_path_factory.mktemp("work"), tmp_path_factory.mktemp("formats")
    (source := work / "essay.md").write_text(ESSAY, "utf-8")
    (work / "reading.txt").write_text(READING, "utf-8")
    made = {"essay.md": source}
    for extension in [*BY_PANDOC, "pptx"]:
        options = [] if extension == "tex" else ["--standalone", "--metadata=pagetitle:Essay"]
        made[f"pandoc.{extension}"] = programs.pandoc(source, f"essay.{extension}", *options)
    latex = made["pandoc.tex"]
    latex.write_text(PREAMBLE + latex.read_text("utf-8") + "\\end{document}\n", "utf-8")
    for extension in BY_LIBREOFFICE:
        made[f"libreoffice.{extension}"] = programs.libreoffice(made["pandoc.docx"], extension)
    made["html.doc"] = made["pandoc.html"]
    made["pdflatex.pdf"] = programs.pdflatex(latex)
    made["chromium.pdf"] = programs.chromium(shutil.copy(made["pandoc.html"], work / "page.html"))
    for name, path in made.items():
        shutil.copy(path, folder / name)
    (folder / "scan.pdf").write_bytes(scan_of(made["libreoffice.pdf"]))
    report = check(folder, sources=work / "reading.txt", peers=False)
    assert report.complete
    return {document.name.rpartition("/")[2]: document for document in report.documents}


@pytest.mark.parametrize("name", NAMES)
def test_every_format_gives_the_same_matches_and_exclusions(reports, name):
    report = reports[name]
    found = [(report.document.text[slice(*m.span)], m.excluded) for m in report.matches]
    assert [excluded for _, excluded in found] == [excluded for _, excluded in EXPECTED]
    for (text, _), (expected, _) in zip(found, EXPECTED, strict=True):
        letters = ("".join(filter(str.isalnum, own)) for own in (text, expected))
        likeness = SequenceMatcher(None, *letters, autojunk=False).ratio()
        assert likeness >= (0.97 if name == "scan.pdf" else 1), text
    assert report.disguises == ()
    assert bool(report.document.recognised) == (name == "scan.pdf")
