import pytest

from plagscope.text.analysis import analyse


def words(text):
    return analyse(text).words.tolist()


@pytest.mark.parametrize("end", ["-\n", "-\r\n", "- \n   ", "\u00ad\n", "\u2010\r"])
def test_words_broken_at_line_ends_are_joined(end):
    broken = "The har|bour com|missioned a sur|vey of the sea|weed, für die Müh|le."
    analysed = analyse(text := broken.replace("|", end))
    assert analysed.words.tolist() == words(broken.replace("|", ""))
    assert text[slice(*analysed.span(1, 2))] == f"har{end}bour"


@pytest.mark.parametrize(
    "text",
    [
        "a well-\nknown man of the Anglo-\nSaxon ford, in 1914-\n18",
        "both pre-\nand post-war boats -\nand oars",
        "a list-\n\nitem",
    ],
)
def test_real_hyphens_at_line_ends_still_part_words(text):
    assert words(text) == words(text.replace("\n", " "))


def test_a_compound_that_the_text_spells_elsewhere_stays_one():
    text = "The well-known har-\nbour com-\nmissioned a sur-\nvey by a well-\nknown man."
    assert words(text) == words("The well known harbour commissioned a survey by a well known man.")
