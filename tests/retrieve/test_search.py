from plagscope import retrieve, store
from plagscope.retrieve.collection import Collection
from plagscope.text.analysis import analyse
from tests.align.test_align import ORIGINAL, REWORDED
from tests.check.prose import PASSAGES, essay, filler


def test_a_rewording_is_found_deep_in_one_book_among_many(index, search):
    book = f"{filler(1, 30_000)}. {ORIGINAL} {filler(2, 5000)}"
    index(**{f"other{n}": f"{PASSAGES[n % 20]} {filler(n + 9, 500)}" for n in range(200)})
    (finding,) = search(essay(0, REWORDED), index(book=book)).findings
    assert finding.entry.name == "book"
    assert finding.source_text == book[slice(*finding.alignment.source_span)]
    assert ORIGINAL[40:-40] in finding.source_text


def test_the_closest_source_is_the_best_and_the_other_is_still_returned(index, search):
    folder = index(copy=essay(1, ORIGINAL), rewording=essay(2, REWORDED))
    findings = search(essay(0, ORIGINAL), folder).findings
    assert {finding.entry.name for finding in findings} == {"copy", "rewording"}
    assert [finding.entry.name for finding in retrieve.best_per_passage(findings)] == ["copy"]


def test_a_skipped_entry_is_not_returned(index, search):
    folder = index(own=essay(0, ORIGINAL), other=essay(1, ORIGINAL))
    own = frozenset(entry.id for entry in store.open_index(folder).entries if entry.name == "own")
    assert [f.entry.name for f in search(essay(0, ORIGINAL), folder, skip=own).findings] == [
        "other"
    ]


def test_text_that_hundreds_of_sources_share_is_found_without_aligning_them_all(index, search):
    folder = index(**{f"copy{n}": f"{ORIGINAL} {filler(n, 40)}" for n in range(600)})
    assert {found.source_text for found in search(essay(0, ORIGINAL), folder).findings} == {
        ORIGINAL
    }
    assert len(Collection(folder).word_regions(analyse(essay(0, ORIGINAL)), frozenset())) < 30
