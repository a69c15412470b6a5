import json
import re
from collections import Counter
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.generated import tagger_folder
from plagscope.api import generate
from plagscope.generate import obfuscators
from plagscope.generate.settings import Settings
from plagscope.model import PlagscopeError
from plagscope.pan.files import read_annotations, read_pairs, read_text

PROVERB = "Nobody who has crossed this valley in winter ever wishes to cross it twice."
SMALL = {"document_words": (400, 1200), "case_words": (20, 80), "mix": "none,random:0.5"}


@pytest.fixture(scope="module")
def books(tmp_path_factory, sentences):
    """Every book holds the same proverb many times, in any of three encodings."""
    folder = tmp_path_factory.mktemp("books")
    for number in range(20):
        text = sentences(number, 150)
        text[::25] = [PROVERB] * 6
        text[7] = f"The naïve café owner number {number} smiled."
        encoding = ("utf-8", "utf-8-sig", "utf-16")[number % 3]
        (folder / f"book {number}.txt").write_bytes("\r\n".join(text).encode(encoding))
    return folder


def make(books, out, seed=0, translations=None, jobs=1, **changes):
    chosen = Settings(**SMALL | changes)
    tools = {"tagger": tagger_folder(), "translations": translations}
    return generate.artificial(books, out, seed=seed, settings=chosen, jobs=jobs, **tools)


def sides(out, case):
    return (
        read_text(out / "susp" / case.document)[slice(*case.span)],
        read_text(out / "src" / case.source)[slice(*case.source_span)],
    )


def runs(text, length=8):
    words = re.findall(r"\w+", text.lower())
    return Counter(tuple(words[at : at + length]) for at in range(len(words) - length + 1))


@settings(max_examples=6)
@given(st.integers(0, 1000))
def test_the_truth_is_exact_and_complete(books, tmp_path_factory, seed):
    out = tmp_path_factory.mktemp("out")
    with pytest.MonkeyPatch.context() as patch:
        real, inserted = obfuscators.random_operations, set()

        def recorded(text, *rest):
            inserted.add((real(text, *rest), text))
            return real(text, *rest)

        patch.setattr(obfuscators, "random_operations", recorded)
        make(books, out, seed)
    cases = read_annotations(out / "truth")
    assert {sides(out, case) for case in cases if case.kind == "random-0.5"} == inserted
    assert {(case.document, case.source) for case in cases} <= set(read_pairs(out / "pairs"))
    in_sources = sum((runs(read_text(path)) for path in (out / "src").iterdir()), Counter())
    for case in cases:
        text, source = sides(out, case)
        assert text == source or case.kind != "none"
        assert {in_sources[run] for run in runs(source)} == {1}
    for path in (out / "susp").iterdir():
        text = read_text(path)
        assert text == " ".join(text.split())
        edges = sorted(edge for case in cases if case.document == path.name for edge in case.span)
        for start, end in zip([0, *edges[1::2]], [*edges[::2], len(text)], strict=True):
            assert text[start:end].strip()
            assert not runs(text[start:end]).keys() & in_sources.keys()


def test_parts_shares_and_intrinsic_truth(books, tmp_path):
    make(books, tmp_path, plagiarised_share=(0.3, 0.3))
    intrinsic = tmp_path / "intrinsic"
    counts = [len(list(folder.iterdir())) for folder in (tmp_path / "susp", intrinsic / "susp")]
    assert counts == [7, 3]
    plagiarised = Counter()
    for case in read_annotations(tmp_path / "truth"):
        plagiarised[case.document] += case.source_span.length
    assert len(plagiarised) == 4
    for name, characters in plagiarised.items():
        assert characters / len(read_text(tmp_path / "susp" / name)) == pytest.approx(0.3, abs=0.07)

    assert {case.source for case in read_annotations(intrinsic / "truth")} == {None}
    for path in (intrinsic / "truth").iterdir():
        text = read_text(intrinsic / "susp" / f"{path.stem}.txt")
        for case in ElementTree.parse(path).iterfind("feature[@name='plagiarism']"):
            donor = read_text(intrinsic / "donors" / case.get("donor_reference"))
            assert (
                text[int(case.get("this_offset")) :][: int(case.get("this_length"))]
                == donor[int(case.get("donor_offset")) :][: int(case.get("donor_length"))]
            )
    record = json.loads((tmp_path / "corpus.json").read_text())
    origins = [one["from"] for part in ("external", "intrinsic") for one in record[part].values()]
    assert len(set(origins)) == len(origins) == 20


def test_excerpts_of_one_book_do_not_overlap(books, tmp_path):
    make(books, tmp_path, documents_per_book=3, intrinsic_share=0, max_books=2)
    sources = [read_text(path).replace(PROVERB, "") for path in (tmp_path / "src").iterdir()]
    assert len(sources) == 3
    assert max(sum((runs(source, 15) for source in sources), Counter()).values()) == 1


def test_a_seed_gives_the_same_bytes_with_any_number_of_jobs(books, tmp_path, contents):
    for name, seed, jobs in (("a", 1, 1), ("b", 1, 2), ("c", 2, 1)):
        make(books, tmp_path / name, seed, jobs=jobs)
    assert contents(tmp_path / "a") == contents(tmp_path / "b") != contents(tmp_path / "c")


@pytest.mark.usefixtures("tagger", "wordnet")
def test_tagged_obfuscators_keep_their_cases_in_place(books, tmp_path):
    make(books, tmp_path, mix="semantic:0.9,pos:0.9")
    cases = read_annotations(tmp_path / "truth")
    assert {case.kind for case in cases} == {"semantic-0.9", "pos-0.9"}
    for text, source in (sides(tmp_path, case) for case in cases):
        assert text != source
        assert re.sub(r"\w+", "w", text) == re.sub(r"\w+", "w", source)


def test_a_translated_case_points_at_the_lines_that_it_translates(books, tmp_path, sentences):
    english = sentences("translation", 200)
    given = tmp_path / "translations"
    given.mkdir()
    german = [f"Dies ist Satz {number} der Erzählung." for number in range(200)]
    for name, lines in (("a.en", english), ("a.de", german), ("b.en", english), ("b.fr", ["Un."])):
        (given / f"{name}.txt").write_text("\n".join(lines), encoding="utf-8")
    out = tmp_path / "out"
    result = make(books, out, translations=given, translated_share=1)
    assert ("b", "has 1 lines in fr but 200 in en", True) in result.remarks
    cases = read_annotations(out / "truth")
    assert {case.kind for case in cases} == {"translation"}
    for text, source in (sides(out, case) for case in cases):
        assert text == " ".join(english[int(number)] for number in re.findall(r"\d+", source))
    xml = (out / "truth" / cases[0].document).with_suffix(".xml").read_text()
    assert 'this_language="en"' in xml
    assert 'source_language="de"' in xml


def test_skipped_books_are_reported_as_text(tmp_path, sentences):
    folder = tmp_path / "books"
    folder.mkdir()
    for number in range(2):
        (folder / f"{number}.txt").write_text(" ".join(sentences(number, 100)))
    (folder / "R&D.txt").write_text("Too short.")
    (folder / "binary.txt").write_bytes(bytes(range(256)) * 9)
    result = make(folder, tmp_path / "out", intrinsic_share=0)
    flagged = {remark.name: remark.unreadable for remark in result.remarks}
    assert flagged == {"R&D.txt": False, "binary.txt": True}
    assert "R&amp;D.txt: has 2 words" in result.statistics.read_text()
    with pytest.raises(PlagscopeError, match="Only 2 books are usable"):
        make(folder, tmp_path / "both")


def test_a_folder_in_use_is_refused(books, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(PlagscopeError, match="empty folder"):
        make(books, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_an_interrupted_run_leaves_nothing(books, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(generate, "write_intrinsic", interrupt)
    with pytest.raises(KeyboardInterrupt):
        make(books, tmp_path / "out")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "bad",
    [
        {"mix": "random"},
        {"mix": "random:2"},
        {"mix": "none=0"},
        {"mix": "none=nan"},
        {"mix": "synonyms:0.5"},
        {"case_words": (90, 50)},
        {"clean_share": 50},
        {"language": "de"},
    ],
)
def test_senseless_settings_are_refused(bad):
    with pytest.raises(PlagscopeError):
        Settings(**bad)
