from pathlib import Path

from PIL import ImageFilter

from plagscope import index, store
from tests import documents, pictures, programs
from tests.check.checking import check
from tests.check.prose import PASSAGES, essay

READING = " ".join(PASSAGES[:4])


def test_a_copy_is_found_in_a_poor_scan_and_the_index_keeps_its_label(write):
    programs.need_ocr()
    page = pictures.on_a4(pictures.page_of([READING], 11).filter(ImageFilter.GaussianBlur(0.7)))
    scan = pictures.placed(documents.pdf_of_pages([""]), page)
    write({"scan.pdf": scan, "copy.txt": READING})
    [report] = check("scan.pdf", sources="copy.txt").documents
    assert report.document.text != READING
    assert report.similarity > 0.95
    assert "read by OCR" in report.document.warnings[0]

    index.add("archive", "scan.pdf", jobs=1)
    assert check("copy.txt", index="archive").documents[0].similarity > 0.95
    [segment] = store.open_index(Path("archive")).segments
    assert segment.document(0).recognised == report.document.recognised != ()


def test_a_teams_one_piece_of_work_is_no_collusion_but_another_teams_copy_is(write):
    work = {"Red-Ann_1": 1, "Red-Bo_2": 1, "Blue-Cy_3": 2, "Blue-Di_4": 2, "Grey-Ed_5": 2}
    files = {f"{who}_assignsubmission_file_/a.txt": essay(own) for who, own in work.items()}
    write({"class.zip": documents.zipped(files)})
    flagged = {d.document.author for d in check("class.zip").documents if d.similarity}
    assert flagged == {"Blue (3, 4)", "Grey-Ed (5)"}


def test_an_index_can_take_each_subfolder_as_one_author(write):
    write({"old/ann/a.txt": essay(1), "old/bo/a.txt": essay(2)})
    index.add("archive", "old", author_folders=True, jobs=1)
    assert [entry.author for entry in index.entries("archive")] == ["ann", "bo"]
