import pytest

from plagscope.read.formats import parse
from plagscope.read.refusals import Refusal
from tests.documents import Raw, White, docx, docx_footnote_mark, docx_run, odt

WHITE = '<w:color w:val="FFFFFF"/>'
NAVY = '<w:shd w:val="clear" w:fill="102040"/>'
PALE = docx_run("pale", WHITE)


def hidden(document):
    return [document.text[start:end] for start, end in document.hidden]


def cell(content, cell_properties="", table_properties=""):
    return Raw(
        f"<w:tbl><w:tblPr>{table_properties}</w:tblPr><w:tr><w:tc>"
        f"<w:tcPr>{cell_properties}</w:tcPr><w:p>{content}</w:p></w:tc></w:tr></w:tbl>"
    )


def test_docx_tables_notes_and_fields_are_read_but_not_deletions():
    changed = [
        "Kept ",
        Raw("<w:del><w:r><w:delText>cut </w:delText></w:r></w:del>"),
        Raw(f"<w:moveFrom>{docx_run('moved ')}</w:moveFrom>"),
        Raw(f"<w:ins>{docx_run('added ')}</w:ins>"),
        Raw(f'<w:fldSimple w:instr="CITATION">{docx_run("(Doe 2001)")}</w:fldSimple>'),
        docx_footnote_mark(1),
    ]
    row = f"<w:tr><w:trPr><w:del/></w:trPr><w:tc><w:p>{docx_run('gone')}</w:p></w:tc></w:tr>"
    paragraphs = [changed, cell(docx_run("In a cell")), Raw(f"<w:tbl>{row}</w:tbl>")]
    document = parse("DOCX", docx(paragraphs, [["A ", White("sly"), " note."]]))
    assert document.text == "Kept added (Doe 2001)[1]\n\nIn a cell\n\n[1] A sly note."
    assert hidden(document) == ["sly"]
    assert document.unchecked == ()


def test_docx_text_boxes_are_read_once_and_drop_caps_joined():
    box = f"<w:txbxContent><w:p>{docx_run('Boxed')}</w:p></w:txbxContent>"
    shape = Raw(
        f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>"
        f"<w:pict><v:textbox>{box}</v:textbox></w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    )
    capital = Raw(f'<w:p><w:pPr><w:framePr w:dropCap="drop"/></w:pPr>{docx_run("O")}</w:p>')
    document = parse("DOCX", docx([capital, ["nce ", shape, "more"]]))
    assert (document.text, document.unchecked) == ("Once more\n\nBoxed", ())


@pytest.mark.parametrize("markup", ["<w:altChunk/>", f"<w:novel>{docx_run('lost')}</w:novel>"])
def test_docx_text_that_cannot_be_read_is_reported(markup):
    assert parse("DOCX", docx(["Words.", Raw(markup)])).unchecked


STYLES = (
    '<w:style w:type="character" w:styleId="Base"><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:type="character" w:styleId="Sly"><w:basedOn w:val="Base"/></w:style>'
    '<w:style w:type="character" w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>'
    f'<w:style w:type="paragraph" w:styleId="Banner"><w:pPr>{NAVY}</w:pPr></w:style>'
    f'<w:style w:type="table" w:styleId="Grid"><w:tblStylePr><w:tcPr>{NAVY}</w:tcPr>'
    "</w:tblStylePr></w:style>"
)


@pytest.mark.parametrize(
    ("paragraph", "is_hidden"),
    [
        ([docx_run("pale", '<w:color w:val="FDFDFD"/>')], True),
        ([docx_run("pale", '<w:sz w:val="2"/>')], True),
        ([docx_run("pale", '<w:rStyle w:val="Sly"/>')], True),
        ([docx_run("pale", '<w:color w:val="102040"/>' + NAVY)], True),
        (cell(PALE), True),
        ([docx_run("pale", '<w:color w:val="AAAAAA"/>')], False),
        ([docx_run("pale", '<w:rStyle w:val="Sly"/><w:vanish w:val="0"/>')], False),
        ([docx_run("pale", '<w:rStyle w:val="Loop"/><w:webHidden/>')], False),
        ([docx_run("pale", WHITE + NAVY)], False),
        ([docx_run("pale", WHITE + '<w:highlight w:val="black"/>')], False),
        (Raw(f'<w:p><w:pPr><w:pStyle w:val="Banner"/></w:pPr>{PALE}</w:p>'), False),
        ([Raw('<w:r><w:drawing><v:anchor behindDoc="1"/></w:drawing></w:r>'), PALE], False),
        (cell(PALE, NAVY), False),
        (cell(PALE, table_properties='<w:tblStyle w:val="Grid"/>'), False),
    ],
    ids=lambda value: str(value) if isinstance(value, bool) else "text",
)
def test_docx_text_is_hidden_only_if_it_cannot_be_seen(paragraph, is_hidden):
    document = parse("DOCX", docx([paragraph], styles=STYLES))
    assert (document.text, hidden(document)) == ("pale", ["pale"] * is_hidden)


@pytest.mark.parametrize(("inches", "warnings"), [(2, 0), (7, 1)])
def test_a_picture_large_enough_to_be_a_page_of_text_gets_a_warning(inches, warnings):
    emus = inches * 914_400
    drawing = f'<w:r><w:drawing><v:extent cx="{emus}" cy="{emus}"/><v:pic/></w:drawing></w:r>'
    frame = (
        '<draw:frame xmlns:svg="urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0" '
        f'svg:width="{inches}in" svg:height="{inches}in"><draw:image/></draw:frame>'
    )
    assert len(parse("DOCX", docx([["Title", Raw(drawing)]])).warnings) == warnings
    assert len(parse("ODT", odt([["Title", Raw(frame)]])).warnings) == warnings


def test_an_indented_paragraph_is_a_quotation_unless_all_are():
    def indented(text, more=""):
        return Raw(f'<w:p><w:pPr><w:ind w:left="720" {more}/></w:pPr>{docx_run(text)}</w:p>')

    body, quote = "Own words. " * 40, "Borrowed words. " * 9 + "End."
    entry = indented(quote, 'w:hanging="720"')
    document = parse("DOCX", docx([body, indented(quote), body, entry]))
    assert [document.text[start:end] for start, end in document.block_quotes] == [quote]
    assert parse("DOCX", docx(["Title", indented(body), indented(quote)])).block_quotes == ()


def test_odt_notes_frames_and_tables_are_read_but_not_deletions_or_comments():
    dark = (
        '<style:style style:name="C" style:family="table-cell">'
        '<style:table-cell-properties fo:background-color="#102040"/></style:style>'
    )
    paragraphs = [
        Raw("<text:tracked-changes><text:p>cut</text:p></text:tracked-changes>"),
        [
            Raw("One<text:s/>two<text:tab/><!-- remark -->three"),
            Raw("<text:note><text:note-citation>i</text:note-citation><text:note-body>"),
            Raw("<text:p>Noted.</text:p></text:note-body></text:note>"),
            Raw("<office:annotation><text:p>Comment</text:p></office:annotation>"),
            Raw("<draw:frame><draw:text-box><text:p>Boxed</text:p></draw:text-box></draw:frame>"),
            Raw(' <x:new xmlns:x="urn:example">fo</x:new>'),
            "ur",
        ],
        Raw('<table:table><table:table-row><table:table-cell table:style-name="C">'),
        [White("Heading")],
        Raw("</table:table-cell></table:table-row></table:table>"),
    ]
    document = parse("ODT", odt(paragraphs, dark))
    assert document.text == "One two three[1] four\n\nHeading\n\n[1] Noted.\n\nBoxed"
    assert document.hidden == ()


def test_odt_notes_inside_frames_are_read():
    note = "<text:note><text:note-body><text:p>Noted.</text:p></text:note-body></text:note>"
    frame = f"<draw:frame><draw:text-box><text:p>Boxed{note}</text:p></draw:text-box></draw:frame>"
    assert parse("ODT", odt([[Raw(frame)]])).text == "Boxed[1]\n\n[1] Noted."


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (rb"One{\*\footnote Noted.} two{\deleted  cut} three", "One[1] two three\n\n[1] Noted."),
        (rb'{\field{\*\fldinst{HYPERLINK "http://a.example"}}{\fldrslt{See}}} it', "See it"),
        (rb"\intbl a\cell b\cell\row c\line d", "a\n\nb\n\nc\nd"),
        (rb"a{\shp{\*\shpinst{\shptxt Boxed}}{\shprslt Boxed}}b", "ab\n\nBoxed"),
        (b"\\ansicpg1251 \xcc\xe8\\'f0 \\{x\\}", "Мир {x}"),
        (rb"{\header Page}Body{\pict 00ff}", "Body"),
        ("Raw café".encode(), "Raw café"),
        (b"One\\\nTwo", "One\n\nTwo"),
    ],
)
def test_rtf(markup, text):
    document = parse("RTF", b"{\\rtf1\\ansi " + markup + b"}")
    assert (document.text, document.unchecked) == (text, ())


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (
            "<title>T</title><style>p{}</style><p>a <b>b</b>c\n &eacute;<script>x</script>",
            "a bc é",
        ),
        ("<ul><li>a<li>b</ul><table><tr><td>c<td>d<br>e</table>", "a\n\nb\n\nc\n\nd\ne"),
        ("<html><body>a</body></html><!-- b --><p>c", "a\n\nc"),
        pytest.param("<div>" * 5000 + "deep" + "</div>" * 5000 + "end", "deep\n\nend", id="deep"),
        ('<?xml version="1.0" encoding="utf-8"?><html><p>é</p></html>', "é"),
        ('<!DOCTYPE d [<!ENTITY e "ha">]><p>&e;', "]>\n\n&e;"),
    ],
)
def test_html(markup, text):
    assert parse("HTML", markup.encode()).text == text


@pytest.mark.parametrize(
    "markup",
    [
        '<td bgcolor="#000"><font color="white">pale',
        '<div style="background: url(a.png)"><p style="color: #fff">pale',
        '<style>body {background: black}</style><p style="color: #fff">pale',
    ],
)
def test_white_html_text_on_what_may_be_dark_is_not_hidden(markup):
    document = parse("HTML", markup.encode())
    assert (document.text, document.hidden) == ("pale", ())


def test_markdown_loses_its_marks_and_no_words():
    source = "# Title\n\nA **bo**ld [link](http://a.example) <script> stays\n\n[1]: Doe\n"
    text = parse("Markdown", source.encode()).text
    assert text == "Title\n\nA bold link <script> stays\n\n[1]: Doe"
    assert parse("Markdown", b"> " * 120 + b"deep").text == "deep"
    with pytest.raises(Refusal, match="nested"):
        parse("Markdown", b"> " * 5000 + b"deep")
