"""The exports of Blackboard, Brightspace, ILIAS and Canvas, teams, and folders as authors."""

import io
import struct
import zipfile
import zlib

import pytest

from plagscope.read import read_paths
from plagscope.runtime.executors import InProcess
from tests.check.prose import PASSAGES
from tests.documents import zipped

ATTEMPT = "attempt_2024-10-17-12-00-00"


@pytest.fixture(params=["folder", "zip"])
def export(request, write, tmp_path):
    def read_export(files, **options):
        files = files if isinstance(files, dict) else {name: f"By {name}" for name in files}
        if request.param == "zip":
            write({"in.zip": zipped(files)})
        else:
            write({f"in.zip/{name}": data for name, data in files.items()})
        results = read_paths([tmp_path / "in.zip"], InProcess(), **options)
        return {result.name.removeprefix("in.zip/"): result for result in results}

    return read_export


def authors_in(results):
    return {name: result.author for name, result in results.items()}


@pytest.mark.parametrize(
    "expected",
    [
        {
            f"Essay 1_alee_{ATTEMPT}_my_essay.txt": "alee",
            "Essay 1_alee_attempt_2024-10-18-09-00-00_again.txt": "alee",
            f"Essay 1_b.kim_{ATTEMPT}_essay.txt": "b.kim",
        },
        {f"week_3_ann_lee_{ATTEMPT}_a.txt": "ann_lee", f"week_3_bo_lee_{ATTEMPT}_a.txt": "bo_lee"},
        {
            "10231-5501 - Ann Lee - Oct 17, 2024 1022 AM - essay - final.txt": "Ann Lee (10231)",
            "10231-5501 - Ann Lee - 18 October 2024 9_05 PM/essay.txt": "Ann Lee (10231)",
            "10232-5501 - Bo Kim-Wu - 17 okt. 2024 1130 - essay.txt": "Bo Kim-Wu (10232)",
            "771-5501 - Group 2 - Cy Ray - Oct 17, 2024 922 AM - a.txt": "Group 2 (771)",
            "771-5501 - Group 2 - Di Orr - Oct 18, 2024 922 AM - a.txt": "Group 2 (771)",
        },
        {
            "Essay/Abgaben/Lee_Ann_ann.lee_4711/essay.txt": "Ann Lee (4711)",
            "Essay/Abgaben/Lee_Ann_ann.lee_4711/draft.txt": "Ann Lee (4711)",
            "Essay/Abgaben/von Ow_Bo_b_ow_4712/essay.txt": "Bo von Ow (4712)",
        },
        {
            "Team 31/Lee_Ann_alee_4711/a.txt": "Team (31)",
            "Team 31/Kim_Bo_bkim_4712/b.txt": "Team (31)",
            "Team 32/Wu_Li_lwu_4713/a.txt": "Team (32)",
        },
        {
            "anon_aB3xZ_90002_essay.txt": "anon_aB3xZ",
            "LATE_anon_aB3xZ_90003_draft.txt": "anon_aB3xZ",
            "anon_12345_text.html": "anon_12345",
        },
        {
            "de_la_cruzana_501_90001_essay_2024_1017_b.txt": "de_la_cruzana (501)",
            "शर्माप्रिया_LATE_502_90002_essay.txt": "शर्माप्रिया (502)",
        },
        {
            "Default group_assignsubmission_file/a.txt": "Default group",
            "Group 1_44_assignsubmission_file/a.txt": "Group 1 (44)",
        },
    ],
)
def test_each_platforms_names_give_the_author(export, expected):
    assert authors_in(export(list(expected))) == expected


@pytest.mark.parametrize(
    "names",
    [
        ["hist_essays_spring_2023/ann.txt", "art_reports_fall_2024/bo.txt"],
        ["hist_essays_week_21/ann.txt", "hist_essays_week_22/bo.txt"],
        ["Team 1/ann.txt", "Team 1/bo.txt", "Team 2/cy.txt"],
        ["2023-2024 - History - May 12, 2024 1022 AM/ann.txt", "101-2 - Essays - 2024/bo.txt"],
        ["anon_essay_2024_ann.txt", "anon_essay_2025_bo.txt"],
    ],
)
def test_names_that_only_look_like_an_export_give_no_author(export, names):
    assert set(authors_in(export(names)).values()) == {None}


def moodle(*members):
    return {
        f"{name}_{number}_assignsubmission_file_/essay.txt": text
        for number, (name, text) in enumerate(members, start=1)
    }


def test_a_moodle_groups_copies_have_one_author_but_another_groups_do_not(export):
    members = ["Lab-A-Anne-Marie Lee", "Lab-A-Bo Kim", "Lab-B-Cy Ray", "Lab-B-Di Orr"]
    files = moodle(*((name, "Same.") for name in members), ("Lab-C-Ed Poe", "Other."))
    assert list(authors_in(export(files)).values()) == [
        *["Lab-A (1, 2)"] * 2,
        *["Lab-B (3, 4)"] * 2,
        "Lab-C-Ed Poe (5)",
    ]


@pytest.mark.parametrize(
    "members",
    [
        [("Anne-Marie Lee", "Same."), ("Anne-Sophie Wu", "Same."), ("Bo Kim", "Other.")],
        [("Anne-Marie Lee", "One."), ("Anne-Sophie Wu", "Other.")],
    ],
)
def test_hyphenated_names_make_no_team(export, members):
    assert len(set(authors_in(export(moodle(*members))).values())) == len(members)


def test_a_canvas_teams_one_upload_has_one_author(export):
    names = ["kimbo_502_90001_a.txt", "leeann_501_90001_a.txt", "wuli_503_90002_a.txt"]
    found = authors_in(export(dict.fromkeys(names, "Same.")))
    assert list(found.values()) == [*["kimbo, leeann (501, 502)"] * 2, "wuli (503)"]


def test_a_link_is_not_checked_and_its_address_is_given(export):
    page = f"<meta http-equiv=Refresh content=\"0; URL='https://example.org/d?a=1&amp;b'\">{PASSAGES[0]}"
    [result] = export({"leeann_501_link.html": page}).values()
    assert result.reason == "only a link to https://example.org/d?a=1&b"


def test_brightspaces_list_of_submissions_is_passed_over(export):
    essay = "10231-5501 - Ann Lee - Oct 17, 2024 1022 AM - essay.txt"
    assert set(export([essay, "index.html", "site/index.html"])) == {essay, "site/index.html"}


def receipt(typed, files="\tOriginal filename: essay.txt"):
    return (
        "Name: Ann Lee (alee)\nAssignment: Essay\nCurrent Grade: Needs Grading\n\n"
        f"Submission Field:\n{typed}\n\nComments:\nSorry that it is late.\n\nFiles:\n{files}\n"
    ).replace("\n", "\r\n")


def test_of_a_blackboard_receipt_only_typed_work_is_read(export):
    nothing = "There is no student submission text data for this assignment."
    receipts = {
        "a": receipt(nothing),
        "b": receipt("<p>See attached.</p>"),
        "c": receipt(f"<p>{PASSAGES[0]}</p><p>Café &amp; more</p>"),
        "d": receipt(f"One.\n\nComments:\n{PASSAGES[1]}", "No files were attached."),
        "e": receipt(nothing, "No files were attached."),
        "f": PASSAGES[2],
    }
    results = export({f"Essay_{user}_{ATTEMPT}.txt": text for user, text in receipts.items()})
    assert [getattr(own, "text", None) or own.reason for own in results.values()] == [
        f"{PASSAGES[0]}\n\nCafé & more",
        f"One.\n\nComments:\n{PASSAGES[1]}",
        "an attempt with no file and no typed text",
        PASSAGES[2],
    ]


@pytest.mark.parametrize("wrapper", ["", "class/"])
def test_the_user_can_say_that_each_subfolder_is_one_author(export, wrapper):
    expected = {
        f"{wrapper}ann/essay.txt": "ann",
        f"{wrapper}ann/drafts/one.txt": "ann",
        f"{wrapper}bo/essay.txt": "bo",
        f"{wrapper}loose.txt": None,
    }
    assert authors_in(export(list(expected), author_folders=True)) == expected


@pytest.mark.parametrize(("is_current", "name"), [(True, "李明 Zoë.txt"), (False, "?? Zoë.txt")])
def test_a_zips_unicode_path_field_names_the_file_on_every_python(write, read, is_current, name):
    entry, raw = zipfile.ZipInfo("Q" * 10), "?? Zoë.txt".encode("cp437")
    field = struct.pack("<BL", 1, zlib.crc32(raw) * is_current) + "李明 Zoë.txt".encode()
    entry.extra = struct.pack("<HH", 0x7075, len(field)) + field
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(entry, "Words.")
    write({"in.zip": buffer.getvalue().replace(b"Q" * 10, raw)})
    assert list(read("in.zip")) == [f"in.zip/{name}"]
