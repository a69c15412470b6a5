import json
import struct
import zipfile

import pytest

from plagscope.model import Document
from plagscope.read import limits
from tests.documents import zipped


@pytest.fixture(params=["folder", "zip"])
def authors(request, write, read):
    def authors_of(files):
        files = files if isinstance(files, dict) else dict.fromkeys(files, "Words.")
        if request.param == "zip":
            write({"in.zip": zipped(files)})
        else:
            write({f"in.zip/{name}": data for name, data in files.items()})
        return {name.removeprefix("in.zip/"): d.author for name, d in read("in.zip").items()}

    return authors_of


def test_moodle_and_canvas_names_give_the_author(authors):
    expected = {
        "Zoë Ünal_11_assignsubmission_file_/essay.txt": "Zoë Ünal (11)",
        "Zoë Ünal_11_assignsubmission_onlinetext/onlinetext.html": "Zoë Ünal (11)",
        "week 1/Zoë Ünal_12_assignsubmission_file/drafts/essay.TXT": "Zoë Ünal (12)",
        "Participant_13_assignsubmission_file_essay.txt": "Participant (13)",
        "leeann_501_90001_essay.txt": "leeann (501)",
        "leeann_LATE_501_90002_essay_2.txt": "leeann (501)",
        "kimbo_502_text.html": "kimbo (502)",
    }
    assert authors(list(expected)) == expected


@pytest.mark.parametrize(
    "names",
    [
        ["ann/essay.txt", "ann/draft.txt", "12345/essay.txt"],
        ["essay_2024_1017_ann.txt", "essay_2024_1018_bo.txt"],
        ["essay_2024_1017_ann.txt", "report_2024_1018_bo.txt"],
        ["hist_101_20240115_ann.txt", "hist_101_20240115_bo.txt", "art_7_20240116_cy.txt"],
        ["hist_101_2024_essays/ann.txt", "hist_101_2024_essays/bo.txt", "art_7_2023_essays/cy.txt"],
        {
            "hist_101_2024_essays.zip": zipped({"ann.txt": "Words.", "bo.txt": "Words."}),
            "art_7_20230901_essays.zip": zipped({"cy.txt": "Words."}),
        },
    ],
)
def test_names_that_only_look_like_an_export_give_no_author(authors, names):
    assert set(authors(names).values()) == {None}


def test_a_student_cannot_claim_to_be_another(authors):
    forged = "Bo_2_assignsubmission_file_/essay.txt"
    found = authors(
        {
            f"Ann_1_assignsubmission_file_/{forged}": "Words.",
            "Ann_1_assignsubmission_file_/a.jsonl": '{"id": 1, "text": "x", "author": "Bo (2)"}',
            "Ann_1_assignsubmission_file_Bo_2_assignsubmission_file_x.txt": "Words.",
            "ann_1_70001_work.zip": zipped({forged: "Words."}),
            "bo_2_70002_essay.txt": "Words.",
        }
    )
    assert list(found.values()) == ["Ann (1)"] * 3 + ["ann (1)", "bo (2)"]


def test_a_file_given_alone_keeps_its_author(write, read):
    names = ["Ann_1_assignsubmission_file/essay.txt", "bo_2_7001_a.txt", "cy_3_7002_a.txt"]
    write(dict.fromkeys(names, "Words."))
    assert [d.author for d in read(*names[:2]).values()] == ["Ann (1)", "bo (2)"]


def test_a_zip_writes_nothing_and_its_names_stay_inside_it(write, read, tmp_path):
    names = ["../../up.txt", "/root.txt", "a\\b.txt", "__MACOSX/._up.txt", "a/~$b.docx"]
    write({"deep/in.zip": zipped(dict.fromkeys(names, "Words.") | {"folder/": ""})})
    assert list(read("deep/in.zip")) == ["in.zip/a/b.txt", "in.zip/root.txt", "in.zip/up.txt"]
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["deep", "in.zip"]


def test_a_name_that_a_zip_holds_twice_gives_two_documents(write, read):
    write({"in.zip": zipped({"a.txt": "First.", "./a.txt": "Second."})})
    texts = {name: d.text for name, d in read("in.zip").items()}
    assert texts == {"in.zip/a.txt": "First.", "in.zip/(2) a.txt": "Second."}


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Zoë Müller.txt", "utf-8"),
        ("é.txt", "utf-8"),
        ("李明的论文.txt", "utf-8"),
        ("Zoë Müller.txt", "cp437"),
        ("Сочинение Ивановой.txt", "cp866"),
    ],
)
def test_names_without_the_utf8_flag_are_decoded(write, read, name, encoding):
    raw = name.encode(encoding)
    placeholder = "Q" * len(raw)
    write({"in.zip": zipped({placeholder: "Words."}).replace(placeholder.encode(), raw)})
    assert list(read("in.zip")) == [f"in.zip/{name}"]


def patched(archive, offset, layout, value):
    """Change a field in the directory entry of the zip's first file."""
    data = bytearray(archive)
    struct.pack_into(layout, data, data.index(b"PK\x01\x02") + offset, value)
    return bytes(data)


@pytest.mark.parametrize(
    ("offset", "layout", "value", "cause"),
    [
        (8, "<H", 1, "encrypted"),
        (10, "<H", zipfile.ZIP_BZIP2, "compression"),
        (16, "<I", 0, "damaged"),
        (24, "<I", 4_000_000_000, "too large"),
        (24, "<I", 10, "damaged"),
        (38, "<I", 0o120777 << 16, "link"),
    ],
)
def test_one_bad_member_does_not_cost_the_others(write, read, offset, layout, value, cause):
    archive = zipped({"bad.txt": "Words. " * 10_000, "good.txt": "Fine."})
    write({"in.zip": patched(archive, offset, layout, value)})
    results = read("in.zip")
    assert cause in results["in.zip/bad.txt"].reason
    assert results["in.zip/good.txt"].text == "Fine."


def test_a_zip_that_unpacks_past_the_limit_is_refused_whole(read_one):
    archive = zipped({"a.txt": "Words.", "b.txt": "Words."})
    assert (
        "unpacks past" in read_one("in.zip", patched(archive, 24, "<I", limits.FILE_BYTES)).reason
    )


def test_nested_zips_share_one_allowance(write, read, monkeypatch):
    monkeypatch.setattr(limits, "ZIP_UNPACKED_BYTES", 10_000)
    inner = zipped({"essay.txt": "Words. " * 800})
    write({"in.zip": zipped({"a.zip": inner, "b.zip": inner})})
    results = read("in.zip")
    assert isinstance(results["in.zip/a.zip/essay.txt"], Document)
    assert "unpacks past" in results["in.zip/b.zip"].reason


def test_too_many_members_are_refused(read_one, monkeypatch):
    monkeypatch.setattr(limits, "ZIP_FILES", 2)
    assert "2 files" in read_one("in.zip", zipped(dict.fromkeys("abc", "Words."))).reason


def test_nesting_stops_at_the_limit(write, read):
    archive = zipped({"a.txt": "Words."})
    for _ in range(limits.ZIP_NESTING):
        archive = zipped({"a.txt": "Words.", "z.zip": archive})
    write({"z.zip": archive})
    *texts, refused = read("z.zip").values()
    assert [d.text for d in texts] == ["Words."] * limits.ZIP_NESTING
    assert "nested" in refused.reason


def test_empty_and_truncated_zips_are_named(read_one):
    assert "no files" in read_one("a.zip", zipped({})).reason
    assert "damaged" in read_one("b.zip", zipped({"a.txt": "Words."})[:-30]).reason


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_collection_gives_a_document_a_line(write, read, encoding):
    records = [
        {"id": "a", "text": "Plain. " * 400, "author": "Ann"},
        {"ID": 7, "Text": "Café\u2028au lait", "author": 12},
        {"id": "a", "text": "Again", "author": "Unknown"},
    ]
    lines = [json.dumps(record, ensure_ascii=False) for record in records]
    write({"c.jsonl": "\r\n\r\n".join(lines).encode(encoding)})
    assert list(read("c.jsonl").values()) == [
        Document("c.jsonl/a", "Plain. " * 400, "Ann"),
        Document("c.jsonl/7", "Café\u2028au lait", "12"),
        Document("c.jsonl/(2) a", "Again"),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"My collection", "not valid JSON"),
        pytest.param(b"[" * 100_000, "not valid JSON", id="deep"),
        (b"[1]", "not a JSON object"),
        (b'{"text": "x"}', 'no "id"'),
        (b'{"id": 1, "text": 5}', 'no "text"'),
        (b'{"id": 1, "text": "x", "author": ["a"]}', '"author"'),
        (b'{"id": 1, "text": "caf\xe9"}', "UTF-8"),
    ],
)
def test_a_faulty_line_is_named_and_the_next_is_read(write, read, line, cause):
    write({"c.jsonl": line + b'\n{"id": "ok", "text": "Half \\ud800 a pair"}\n'})
    results = read("c.jsonl")
    assert cause in results["c.jsonl/line 1"].reason
    assert results["c.jsonl/ok"].text == "Half \ufffd a pair"


def test_a_file_that_is_no_collection_is_given_up_on(write, read):
    write({"c.jsonl": "prose\n" * 5000})
    results = read("c.jsonl")
    assert len(results) == 101
    assert "not read past line 100" in results["c.jsonl"].reason
