from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plagscope.model import PlagscopeError, Span
from plagscope.pan.annotations import Annotation
from plagscope.pan.files import read_annotations, read_pairs, read_text, write_detections


def test_offsets_count_after_the_byte_order_mark_and_keep_line_ends(tmp_path):
    (tmp_path / "a.txt").write_bytes("\ufeffé\r\nb\rc".encode())
    assert read_text(tmp_path / "a.txt") == "é\r\nb\rc"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_pairs_are_read_as_people_save_them(tmp_path, encoding):
    text = "\r\na.txt  b.txt \r\n\r\nmy essay.txt\tb.txt\r\na.txt b.txt"
    (tmp_path / "pairs").write_bytes(text.encode(encoding))
    assert read_pairs(tmp_path / "pairs") == [("a.txt", "b.txt"), ("my essay.txt", "b.txt")]


def test_a_line_that_is_no_pair_is_named(tmp_path):
    (tmp_path / "pairs").write_text("a.txt b.txt\nc.txt\n")
    with pytest.raises(PlagscopeError, match=r"line 2: 'c\.txt'"):
        read_pairs(tmp_path / "pairs")


def test_detections_survive_writing_and_reading(tmp_path):
    name = 'a "b" <&> é\t.txt'
    written = [
        Annotation(name, Span(3, 9), name, Span(0, 4), "edited", 0.5),
        Annotation(name, Span(0, 2)),
    ]
    write_detections(tmp_path / "a.xml", name, written)
    read = read_annotations(tmp_path, detections=True)
    assert read == written
    assert read[0].kind == "edited"
    assert 'score="0.5000"' in (tmp_path / "a.xml").read_text(encoding="utf-8")


def test_the_2009_layout_is_read_without_its_commented_example(corpus):
    folder = corpus("pan09-original-xml")
    kinds = Counter(case.kind for case in read_annotations(folder))
    assert (kinds.total(), kinds["translation"]) == (179, 38)
    assert read_annotations(folder, detections=True) == []


def document(attributes):
    return f'<document reference="a.txt"><feature name="plagiarism" {attributes}/></document>'


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ("", "no element found"),
        ('<document reference="a.txt"><feature', "unclosed token"),
        ("<document/>", "reference"),
        (document('this_offset="1"'), "this_length"),
        (document('this_offset="-1" this_length="5"'), "this_offset"),
        (document('this_offset="1" this_length="5" source_reference="s"'), "source_offset"),
        (document('this_offset="1" this_length="5" source_length="7"'), "source_reference"),
        ('<?xml version="1.0" encoding="nonsense"?><document/>', "encoding"),
        ('<!DOCTYPE d [<!ENTITY a "x">]><document reference="&a;"/>', "entities"),
    ],
)
def test_a_malformed_file_is_named_with_the_cause(tmp_path, xml, cause):
    (tmp_path / "broken.XML").write_text(xml)
    with pytest.raises(PlagscopeError, match=rf"broken\.XML.*{cause}"):
        read_annotations(tmp_path)


@given(st.integers(0, 90), st.integers(0, 5), st.binary(max_size=5))
def test_damage_gives_annotations_or_a_clear_error(tmp_path_factory, at, removed, inserted):
    folder = tmp_path_factory.mktemp("fuzz")
    data = document('this_offset="10" this_length="50"').encode()
    (folder / "a.xml").write_bytes(data[:at] + inserted + data[at + removed :])
    try:
        assert all(0 <= case.span.start <= case.span.end for case in read_annotations(folder))
    except PlagscopeError as error:
        assert "a.xml" in str(error)
