import pytest

from plagscope.read import rtf

FONTS = rb"{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset204{\*\panose 02}B;}\f2\fcharset128 C;}"


def read(markup):
    return rtf.read(b"{\\rtf1\\ansi " + markup + b"}")


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (FONTS + rb"\'e9{\f1\'cc\'e8\'f0}\'e9\f1\'df\plain\'e9", "éМирéЯé"),
        (rb"\deff1" + FONTS + rb"\'cc\'e8\'f0", "Мир"),
        (rb"\ansicpg1251\deff0" + FONTS + rb"\'df\f0\'e9", "Яé"),
        (FONTS + b"\\f2\\'83e\\'83X\\'83\r\n\\'67\\'83\\\\", "テストソ"),
        (rb"\mac caf\'8e", "café"),
        (rb"\ansicpg99999 caf\'e9", "café"),
        (rb"\u233e\uc2\u233\'65e{\uc0\u233 a}\u233eeb\uc1\u233\tab c", "éééaébé\tc"),
        (rb"\u-10179?\u-8704?{\uc0\u55357}{\uc0\u56832}\u128512?", "😀😀😀"),
        (rb"a\u-10179?b\u9999999?c", "a\ufffdb\ufffdc"),
        (rb"\ldblquote a\rquote s\rdblquote\~b\emdash c\_d", "“a’s”\xa0b—c‑d"),
        (rb"a{\pict\bin5 }}{\x}b{\*\objdata\bin1 {}c", "abc"),
        (rb"{\info{\title T}}{\stylesheet{\s1 Normal;}}{\*\unknown x\par y}a{\unknown b}", "ab"),
        (rb"{\listtext 1.\tab}a{\xe index}{\*\bkmkstart mark}b\page c\sect d", "ab\n\nc\n\nd"),
        (rb"a{\deleted b\par{\footnote Gone.}}c", "ac"),
        (b"\\b\r\na\r\nb\\b0 c", "abc"),
        (rb"a\u64976?b", "a\ufdd0b"),
    ],
)
def test_text(markup, text):
    document = read(markup)
    assert (document.text, document.hidden, document.unchecked) == (text, (), ())


def test_hidden_text_ends_with_its_group_and_leaves_out_notes():
    colours = rb"{\colortbl;\red255\green255\blue255;;\red0\green0\blue0;}"
    document = read(colours + rb"a {\cf1 b {\cb3 c} {\cf2 d}} {\v e{\footnote f}} \fs2 g\plain  h")
    assert document.text == "a b c d e[1] g h\n\n[1] f"
    assert [document.text[slice(*span)] for span in document.hidden] == ["b", "e[1] g"]


def test_a_file_that_is_cut_anywhere_is_read_and_says_so():
    whole = b"{\\rtf1" + FONTS + rb"One \u233?\'e9{\footnote two}{\pict\bin2 ab} three}"
    for end in range(len(b"{\\rtf"), len(whole)):
        (gap,) = rtf.read(whole[:end]).unchecked
        assert "cut short" in gap
    assert rtf.read(whole[:-1]).text == rtf.read(whole).text == "One éé[1] three\n\n[1] two"
