import json
import os
import unicodedata

import pytest

from plagscope.read import formats, limits
from plagscope.read.plain import decode
from plagscope.runtime import child
from plagscope.text.analysis import analyse
from tests import documents, programs
from tests.documents import BUILDERS, Hidden, Quote, Raw, White

QUOTE = (
    "The ferrymen of the lower river kept no written timetable, and yet the market women could "
    "tell to a quarter of an hour when the flat boat would touch the bank."
)
ESSAY = [
    "The café by the landing stage opened before dawn – long before the first ferry – and its "
    "owner, a naïve but well-liked man named José, served “coffee” that nobody’s grandmother would "
    "have recognised. It cost £2 & was worth less than <half> of that.",
    "Travellers stayed all the same, because the stove was warm and the façade kept off the wind. "
    "Their talk is the only record that we have of how the crossing worked in those years. " * 3,
    Quote(QUOTE),
    "A bridge was built in 1931, and within two summers the boats were gone. " * 50,
]
RICH = ["docx", "odt", "rtf", "html", "pdf"]


def words(text):
    return analyse(text).words.tolist()


def marked(document, spans):
    return [document.text[start:end] for start, end in spans]


@pytest.mark.parametrize("kind", BUILDERS)
def test_one_essay_gives_the_same_words_in_every_format(read_one, kind):
    document = read_one(f"essay.{kind.upper()}", BUILDERS[kind](ESSAY))
    assert words(document.text) == words(" ".join(ESSAY))
    assert [p.strip() for p in document.text.strip().split("\n\n")] == [p.strip() for p in ESSAY]
    assert marked(document, document.block_quotes) == ([] if kind == "txt" else [QUOTE])
    assert document.hidden == document.unchecked == document.warnings == ()


@pytest.mark.parametrize(
    ("encoding", "line_end", "form"),
    [
        ("utf-8", "\n", "NFC"),
        ("utf-8", "\r\n", "NFD"),
        ("utf-8-sig", "\r", "NFC"),
        ("utf-16", "\r\n", "NFC"),
        ("utf-16-le", "\n", "NFC"),
        ("utf-16-be", "\n", "NFC"),
        ("cp1252", "\r\n", "NFC"),
    ],
)
def test_plain_text_keeps_its_characters_in_every_encoding(read_one, encoding, line_end, form):
    text = unicodedata.normalize(form, (line_end * 2).join(ESSAY))
    document = read_one("essay.txt", text.encode(encoding))
    assert document.text == text
    assert words(document.text) == words(" ".join(ESSAY))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_50_mb_text_is_read_and_its_last_accent_decides_the_encoding(read_one, encoding):
    text = "The boats were gone soon.\n" * 2_020_000 + "That’s the end of the café."
    is_same = read_one("long.txt", text.encode(encoding)).text == text
    assert is_same


def test_text_past_the_limit_is_refused(read_one, monkeypatch):
    monkeypatch.setattr(limits, "TEXT_CHARACTERS", 10)
    assert "too large" in read_one("a.txt", "More than ten characters.").reason


def test_lost_characters_are_reported(read_one):
    assert read_one("a.txt", "Déjà vu, café".encode()[:-1]).warnings


@pytest.mark.parametrize("kind", ["docx", "odt", "rtf", "html", "md"])
def test_other_scripts_survive(read_one, kind):
    text = "Привет, κόσμε. 这是句子。 مرحبا 𝒜 a\u200bb"
    assert read_one(f"a.{kind}", BUILDERS[kind]([text])).text == text


@pytest.mark.parametrize("kind", RICH)
def test_hidden_text_is_kept_and_marked(read_one, kind):
    paragraph = [
        "Seen ",
        Hidden("not shown"),
        " and",
        White("x"),
        "joined ",
        White("pale ink"),
        ".",
    ]
    document = read_one(f"a.{kind}", BUILDERS[kind]([paragraph, "After."]))
    assert " ".join(document.text.split()) == "Seen not shown andxjoined pale ink. After."
    assert marked(document, document.hidden) == ["not shown", "x", "pale ink"]


@pytest.mark.parametrize(
    ("kind", "name"),
    [("pdf", "a.docx"), ("rtf", "a.doc"), ("docx", "a.doc"), ("odt", "a.docx"), ("docx", "a")],
)
def test_a_renamed_file_is_read_for_what_it_is(read_one, kind, name):
    assert read_one(name, BUILDERS[kind](["Some words."])).text == "Some words."


@pytest.mark.parametrize("kind", ["docx", "odt", "pdf", "rtf"])
@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
def test_a_truncated_file_never_passes_for_whole(read_one, kind, share):
    data = BUILDERS[kind](ESSAY)
    result = read_one(f"a.{kind}", data[: int(share * len(data))])
    assert "damaged" in getattr(result, "reason", "") or "cut short" in result.unchecked[-1]


@pytest.mark.parametrize("kind", ["docx", "odt"])
def test_xml_entities_are_refused(read_one, kind):
    levels = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
    prolog = f'<!DOCTYPE d [<!ENTITY e0 "ha">{levels}]>'
    data = BUILDERS[kind]([[Raw("&e9;")]], prolog=prolog)
    assert "entities" in read_one(f"a.{kind}", data).reason


@pytest.mark.parametrize("kind", ["docx", "odt"])
def test_an_office_file_that_unpacks_past_the_limit_is_refused(monkeypatch, kind):
    monkeypatch.setattr(limits, "OFFICE_XML_BYTES", 5000)
    with pytest.raises(formats.Refusal, match="too large"):
        formats.parse(kind.upper(), BUILDERS[kind](["word " * 1000]))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.pdf", documents.encrypted_pdf()),
        ("a.docx", b"\xd0\xcf\x11\xe0" + bytes(600)),
        ("a.odt", documents.zipped({"META-INF/manifest.xml": "<manifest:encryption-data/>"})),
    ],
    ids=["pdf", "docx", "odt"],
)
def test_an_encrypted_file_is_named_as_such(read_one, name, data):
    result = read_one(name, data)
    assert "encrypted" in result.reason
    assert "password" in result.remedy


def test_a_reader_that_dies_costs_only_its_file(write, read, monkeypatch):
    call = child.call

    def dying_on_pdf(function, kind, data, **bounds):
        if kind == "PDF":
            return call(os._exit, 1, **bounds)
        return call(function, kind, data, **bounds)

    monkeypatch.setattr(child, "call", dying_on_pdf)
    write({"in/a.pdf": documents.pdf(["Words."]), "in/b.docx": documents.docx(["Words."])})
    results = read("in")
    assert results["in/a.pdf"].reason == "the PDF reader crashed"
    assert results["in/b.docx"].text == "Words."


def test_real_files_give_their_phrases(corpus, read):
    programs.need_ocr()
    folder = corpus("formats")
    results = read(folder)
    assert "composition and performance tool" in results["formats/linn.pdf"].text
    assert not any(getattr(result, "unchecked", ()) for result in results.values())
    assert results["formats/federal-register-2020-17221.pdf"].hidden == ()
    for entry in json.loads((folder / "expected.json").read_bytes()):
        if entry["file"] != "linn.pdf":
            for phrase in entry["must_contain"]:
                assert phrase in results[f"formats/{entry['file']}"].text


def test_real_answers_in_mixed_encodings_are_decoded(corpus):
    files = [path.read_bytes() for path in corpus("short-answers").rglob("*.txt")]
    assert len(files) == 60
    for data in files:
        is_utf8 = data.decode(errors="replace").encode() == data
        assert decode(data) == data.decode("utf-8-sig" if is_utf8 else "cp1252")
