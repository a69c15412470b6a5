from itertools import accumulate

import pytest

from plagscope.model import Document, Span
from plagscope.text.analysis import analyse
from plagscope.text.disguises import disguises, seen_through, visible_text

ENGLISH = "The harbour froze twice that winter and the boats stayed home."
RUSSIAN = "Гавань замерзала дважды за эту зиму, и лодки остались дома до самой весны."


def found(text, **fields):
    return {
        disguise.kind: [text[start:end] for start, end in disguise.spans]
        for disguise in disguises(Document("essay.txt", text, **fields))
    }


@pytest.mark.parametrize(("letter", "twin"), [("o", "\u043e"), ("o", "\u03bf"), ("a", "\u03b1")])
def test_words_with_look_alike_letters_are_marked(letter, twin):
    text = ENGLISH.replace(letter, twin)
    expected = [word.strip(".") for word in text.split() if twin in word and word != f"{twin}nd"]
    assert found(text) == {"look-alike letters": expected}


def test_latin_letters_in_russian_words_are_marked():
    assert len(found(RUSSIAN.replace("\u0430", "a"))["look-alike letters"]) >= 4


@pytest.mark.parametrize("character", ["\u200b", "\u200c", "\u200d", "\u2060", "\ufeff"])
@pytest.mark.parametrize("place", ["a{}", " {}"])
def test_zero_width_characters_are_marked(character, place):
    text = ENGLISH.replace(place[0], place.format(character))
    assert found(text) == {"zero-width characters": [character] * ENGLISH.count(place[0])}


@pytest.mark.parametrize(
    "text",
    [
        RUSSIAN + " IT-компания выпустила PDF-файл для Windows и SMSки, CDшки, PRщики.",
        "Το λιμάνι πάγωσε δύο φορές εκείνο τον χειμώνα, γράφει το BBC και οι Times.",
        "TNFα, IFNγ and NF-κB rose by 5 μm at Δt, with hν, IκBα, αSMA, kΩ and ρgh.",
        "می\u200cخواهم کتاب\u200cها را نمی\u200cدانم خانه\u200cها",
        "A family 👨\u200d👩\u200d👧\u200d👦 came, hy\u00adphen\u00adat\u00aded.",
        "Նավահանգիստը սառցակալել էր, գրում է BBC-ն և PDF-ը։",
        "Wait\u200a—\u200ano, 10\u200a000 of them, said J.\u200aR.\u200aLee, 5\u200akm off.",
        "한글\u3164채움\u3164문자\u3164입니다",
        "See https://example.org/\u200ba/\u200bb/\u200bc/\u200bd",
        RUSSIAN.replace("\u0441", "c", 1),
    ],
)
def test_honest_writing_raises_no_flag(text):
    assert found(f"{text} {text}") == {}


@pytest.mark.parametrize(
    ("plain", "odd", "kind"),
    [
        (" ", "\u3164", "zero-width characters"),
        (" ", "\uffa0", "zero-width characters"),
        (" ", "\u200a", "zero-width characters"),
        (" t", "\u3164t", "zero-width characters"),
        ("r", "\u200ar", "zero-width characters"),
        ("o", "o\u200a", "zero-width characters"),
        ("o", "\u0585", "look-alike letters"),
        ("h", "\u0570", "look-alike letters"),
        ("e", "\u04bd", "look-alike letters"),
        ("o", "\u2c9f", "look-alike letters"),
    ],
)
def test_a_disguise_is_flagged_and_hides_no_word(plain, odd, kind):
    text = ENGLISH.replace(plain, odd)
    assert analyse(text).words.tolist() == analyse(ENGLISH).words.tolist()
    [disguise] = disguises(Document("a", text))
    assert disguise.kind == kind
    assert all(not text[start:end].isascii() for start, end in disguise.spans)


def test_words_of_nothing_but_look_alikes_are_the_words_that_they_imitate():
    text = "on no hug us".translate(str.maketrans("onhug", "օոհսց"))
    assert analyse(text).words.tolist() == analyse("on no hug us").words.tolist()


def test_hair_spaces_between_all_letters_hide_no_word():
    text = " ".join(map("\u200a".join, ENGLISH.split()))
    assert analyse(text).words.tolist() == analyse(ENGLISH).words.tolist()


def test_hidden_text_is_marked_unless_it_is_blank():
    assert found(ENGLISH, hidden=(Span(4, 11), Span(17, 18))) == {"hidden text": ["harbour"]}
    assert visible_text(Document("a", "one two three", hidden=(Span(4, 7),))) == "one     three"


@pytest.mark.parametrize(
    "marked",
    [
        ENGLISH.replace(" ", "|x|"),
        ENGLISH.replace(" ", " |junk| "),
        ENGLISH.replace("r", "r|q|"),
    ],
)
def test_hidden_scraps_leave_the_words_that_a_reader_sees(marked):
    parts = marked.split("|")
    edges = list(accumulate(map(len, parts)))
    hidden = tuple(map(Span, edges[0::2], edges[1::2]))
    text = seen_through(Document("a", "".join(parts), hidden=hidden))
    assert len(text) == edges[-1]
    assert analyse(text).words.tolist() == analyse(ENGLISH).words.tolist()


def test_a_long_hidden_passage_is_still_compared():
    text = ENGLISH * 3
    assert seen_through(Document("a", text, hidden=(Span(0, len(text)),))) == text
