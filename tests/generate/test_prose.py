import pytest
from hypothesis import given
from hypothesis import strategies as st

from plagscope.generate.books import without_gutenberg
from plagscope.generate.news import read_article
from plagscope.generate.prose import Prose, split_sentences, tidy


@pytest.mark.parametrize(
    ("messy", "clean"),
    [
        (" In  Oslo ,  Ada 's bill ( new ) cost  $ 4 .\r\n", "In Oslo, Ada's bill (new) cost $4."),
        ('She said, " Go to  Oslo " and left.', 'She said, "Go to Oslo" and left.'),
        ("“It’s _so_” — ``yes''", '"It\'s so"--"yes"'),
        ("an  Oslo -based firm, up .5 %", "an Oslo-based firm, up .5%"),
        ("One.\n\n* * * * *\n\nTwo.", "One. Two."),
    ],
)
def test_tidying_leaves_no_trace_of_layout(messy, clean):
    assert tidy(messy) == clean


@given(st.lists(st.sampled_from(["Ab ", "cd ", "é", ". ", "!", '"', "\n", "Mr. ", "語。", "_"])))
def test_sentences_lose_no_character(pieces):
    text = tidy("".join(pieces))
    sentences = split_sentences(text)
    prose = Prose.of(sentences)
    assert (prose.text, prose.sentences(), prose.words) == (text, sentences, len(text.split()))


@pytest.mark.parametrize(
    ("header", "footer"),
    [
        (
            "*** START OF THE PROJECT GUTENBERG EBOOK A\r\nLONG TITLE ***\r\n\r\nProduced by A\r\n",
            "End of Project Gutenberg's Title\r\n\r\n*** END OF THE PROJECT GUTENBERG EBOOK A ***",
        ),
        ("***START OF THIS PROJECT GUTENBERG EBOOK A***", "***END OF THIS PROJECT GUTENBERG EBOOK"),
        (
            "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*",
            "End of the Project Gutenberg Etext",
        ),
    ],
)
def test_gutenbergs_header_and_footer_go(header, footer):
    book = f"Licence.\r\n{header}\r\nThe story.\r\n\r\n{footer}\r\nMore licence."
    assert without_gutenberg(book).strip() == "The story."


@pytest.mark.parametrize(
    "saved",
    [
        "<H>Title</H><TEXT>\n<P>One &amp;\nall.</P><P><B>Two.</B></P><p>Three.</TEXT>",
        "<DOC>\n<TEXT>\n   One &AMP;\nall.\n   Two.\n   Three.\n</TEXT>\n<NOTE>No.</NOTE></DOC>",
        "One &\n\nall.\n\nTwo.\n\nThree.",
        "One &\r\nall.\r\n\r\nTwo.\r\n \r\nThree.\r\n",
    ],
)
def test_sgml_and_plain_text_give_the_same_paragraphs(tmp_path, saved):
    path = tmp_path / "APW1999.0123"
    path.write_bytes(saved.encode())
    article = read_article(path, root=tmp_path, fewest_words=1)
    assert (article.name, article.paragraphs) == ("APW1999.0123", ("One & all.", "Two.", "Three."))


def test_a_text_without_paragraphs_is_taken_in_groups_of_sentences(tmp_path, sentences):
    written = sentences(1, 12)
    (tmp_path / "a.txt").write_text(" ".join(written))
    article = read_article(tmp_path / "a.txt", root=tmp_path, fewest_words=1)
    assert article.paragraphs == tuple(" ".join(written[at : at + 4]) for at in (0, 4, 8))
