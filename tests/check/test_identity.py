from pathlib import Path

import pytest

from plagscope.check.identity import twins
from plagscope.model import Document
from plagscope.store import entry_for


def selves(submissions, indexed, folder="/home/class"):
    """For each submission, its twins' names and certainty. `indexed` maps labels to documents."""
    entries = [entry_for(old, label) for label, olds in indexed.items() for old in olds]
    found = twins(submissions, lambda name: Path(folder, name), entries)
    return [[(twin.entry.name, twin.certain) for twin in own] for own in found]


def batch(folder, year, size=4):
    return [Document(f"{folder}/essay{n}.txt", f"text {n} of {year}") for n in range(size)]


def test_an_indexed_batch_is_itself():
    this_year = batch("work.zip", 2024)
    found = selves(this_year, {"2023": batch("work.zip", 2023), "2024": this_year})
    assert found == [[(document.name, True)] for document in this_year]


@pytest.mark.parametrize("name", ["essay.txt", "ann/essay.txt", "work.zip/ann/essay.txt"])
@pytest.mark.parametrize(
    ("folder", "checked"), [("/home/work/ann", "essay.txt"), ("/home", "work/ann/essay.txt")]
)
def test_a_file_is_itself_from_whichever_folder_it_was_given(name, folder, checked):
    indexed = [Document(name, "text"), Document("work.zip/bob/essay.txt", "text")]
    assert selves([Document(checked, "text")], {None: indexed}, folder) == [[(name, False)]]


@pytest.mark.parametrize(
    "other",
    [
        Document("bob/essay.txt", "text"),
        Document("ann/other.txt", "text"),
        Document("ann/essay.txt", "text", author="Bob (2)"),
        Document("ann/essay.txt", "an earlier draft", author="Ann (1)"),
        Document("last-year/essay.txt", "text", author="Ann (1)"),
    ],
)
def test_another_name_author_place_or_text_is_another_work(other):
    assert selves([Document("ann/essay.txt", "text", "Ann (1)")], {None: [other]}) == [[]]


@pytest.mark.parametrize("this_year_is_indexed", [False, True])
def test_last_years_file_handed_in_under_last_years_name_is_not_itself(this_year_is_indexed):
    last_year = batch("work.zip", 2023)
    this_year = [last_year[0], *batch("work.zip", 2024)[1:]]
    indexed = {"2023": last_year, "2024": this_year[1:] if this_year_is_indexed else []}
    assert selves(this_year, indexed)[0] == []


def test_a_batch_that_was_renamed_as_a_whole_is_itself_but_in_doubt():
    indexed = batch("work.zip", 2024)
    found = selves(batch("work (1).zip", 2024), {None: indexed})
    assert found == [[(document.name, False)] for document in indexed]


def test_one_early_submission_in_the_index_is_itself_but_in_doubt():
    this_year = batch("work", 2024)
    assert selves(this_year, {None: this_year[:1]}) == [[("work/essay0.txt", False)], [], [], []]
