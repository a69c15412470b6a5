"""The students are made up."""

import textwrap

import pytest

from plagscope.check.personal_details import personal_details, private_words
from plagscope.model import Document
from tests.check.prose import essay

ON_MACBETH = " ".join(["It is plain that Macbeth is not a man who sleeps well at night."] * 3)


@pytest.mark.parametrize(
    "cover",
    [
        "Name: Ada Quill",
        "ADA QUILL",
        "ada quill",
        "Spring Term, History of Trade, Essay One, Group Four, Ada Quill, 20304050, Due Friday",
        "Ada Quill\n\nThis is the work of Ada Quill, who had no help with it from anybody.",
        "I, Ada Quill, declare that all of what follows is my own work and nobody else's.",
    ],
)
def test_a_name_on_a_cover_sheet_is_known(cover):
    document = Document("essay3.docx", f"{cover}\n\n{essay(0)}")
    details = personal_details(document, False)
    assert {"ada", "quill"} <= {*details.sure, *details.possible} & private_words(document)


def test_a_file_names_subject_is_nobodys_name():
    details = personal_details(Document("class/QuillAda_Macbeth.docx", ON_MACBETH), True)
    assert set(details.sure) == {"ada", "quill", "quillada"}


def test_prose_that_is_wrapped_by_hand_is_no_cover_sheet():
    details = personal_details(Document("essay.txt", textwrap.fill(essay(0), 60)), True)
    assert (details.sure, details.possible) == ((), ())
