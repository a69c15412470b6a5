"""Build the bytes of a document in each format that Plagscope reads.

A paragraph is a string, a `Quote`, or a list of pieces: strings, `Hidden` and `White`.

    docx(["First paragraph.", Quote("A block quote."), ["Seen ", Hidden("unseen"), "."]])
"""

import io
import textwrap
import zipfile
from html import escape


class Hidden(str):
    """Text formatted as hidden; in a PDF, drawn in the invisible mode."""


class White(str):
    """White text on the white page."""


class Quote(str):
    """A paragraph set as a block quote."""


class Raw(str):
    """Markup or drawing commands, put into the file as they are."""


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    """A zip of a mapping from names to text or bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            method = zipfile.ZIP_STORED if name == "mimetype" else compression
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return buffer.getvalue()


def with_parts(package, changes):
    """The zip with parts added, or changed by a function from the old text to the new."""
    with zipfile.ZipFile(io.BytesIO(package)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for name, change in changes.items():
        parts[name] = change(parts[name].decode()) if callable(change) else change
    return zipped(parts)


def _pieces(paragraph):
    return [paragraph] if isinstance(paragraph, str) else paragraph


def _marked_up(paragraphs, plain, quote, runs, quoting=escape):
    def run(piece):
        return (
            piece if isinstance(piece, Raw) else runs.get(type(piece), runs[str]) % quoting(piece)
        )

    def block(paragraph):
        if isinstance(paragraph, Raw):
            return paragraph
        return (quote if isinstance(paragraph, Quote) else plain) % "".join(
            map(run, _pieces(paragraph))
        )

    return "".join(map(block, paragraphs))


def txt(paragraphs, encoding="utf-8"):
    return _marked_up(paragraphs, "%s\n\n", "%s\n\n", {str: "%s"}, str).encode(encoding)


def markdown(paragraphs):
    return _marked_up(paragraphs, "%s\n\n", "> %s\n\n", {str: "%s"}, str).encode()


def html(paragraphs):
    runs = {
        str: "%s",
        Hidden: '<span style="display: none">%s</span>',
        White: '<span style="color: #fff">%s</span>',
    }
    body = _marked_up(paragraphs, "<p>%s</p>\n", "<blockquote><p>%s</p></blockquote>\n", runs)
    return f'<!doctype html><meta charset="utf-8"><title>Essay</title><body>{body}</body>'.encode()


def rtf(paragraphs):
    def quoting(text):
        units = memoryview(text.encode("utf-16")[2:]).cast("h")
        return "".join(
            chr(unit) if 0 < unit < 128 and chr(unit) not in "\\{}" else f"\\u{unit}?"
            for unit in units
        )

    runs = {str: "%s", Hidden: r"{\v %s}", White: r"{\cf1 %s}"}
    body = _marked_up(paragraphs, "\\pard %s\\par\n", "\\pard\\li720 %s\\par\n", runs, quoting)
    head = r"{\rtf1\ansi\deff0{\fonttbl{\f0 Times;}}{\colortbl;\red255\green255\blue255;}"
    return f"{head}\n{body}}}".encode()


_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
WORD = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:v="urn:schemas-microsoft-com:vml"'
)


def docx_run(text, properties=""):
    text = f'<w:t xml:space="preserve">{escape(text)}</w:t>'
    return Raw(f"<w:r><w:rPr>{properties}</w:rPr>{text}</w:r>")


def docx_footnote_mark(number):
    """Refers to the `number`th of `docx`'s footnotes, counting from 1."""
    return Raw(f'<w:r><w:footnoteReference w:id="{number}"/></w:r>')


def docx_paragraph(pieces, quote=False):
    """For a block quote with marks in it, which a `Quote` cannot hold."""
    style = '<w:pPr><w:pStyle w:val="Zitat"/></w:pPr>' if quote else ""
    runs = "".join(piece if isinstance(piece, Raw) else docx_run(piece) for piece in pieces)
    return Raw(f"<w:p>{style}{runs}</w:p>")


def docx(paragraphs, footnotes=(), styles="", prolog=""):
    def body(paragraphs):
        runs = {
            str: docx_run("%s"),
            Hidden: docx_run("%s", "<w:vanish/>"),
            White: docx_run("%s", '<w:color w:val="FFFFFF"/>'),
        }
        quote = '<w:p><w:pPr><w:pStyle w:val="Zitat"/></w:pPr>%s</w:p>'
        return _marked_up(paragraphs, "<w:p>%s</w:p>", quote, runs)

    def relationships(targets):
        links = "".join(
            f'<Relationship Id="{kind}" Type="{_OFFICE}/{kind}" Target="{target}"/>'
            for kind, target in targets.items()
        )
        return f'<Relationships xmlns="{_PACKAGE}/relationships">{links}</Relationships>'

    notes = "".join(
        f'<w:footnote w:id="{number}">{body([note])}</w:footnote>'
        for number, note in enumerate(footnotes, start=1)
    )
    kind = "application/vnd.openxmlformats"
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types">'
            f'<Default Extension="rels" ContentType="{kind}-package.relationships+xml"/>'
            f'<Override PartName="/word/document.xml" '
            f'ContentType="{kind}-officedocument.wordprocessingml.document.main+xml"/></Types>',
            "_rels/.rels": relationships({"officeDocument": "word/document.xml"}),
            "word/_rels/document.xml.rels": relationships(
                {"styles": "styles.xml", "footnotes": "footnotes.xml"}
            ),
            "word/document.xml": f"{prolog}<w:document {WORD}>"
            f"<w:body>{body(paragraphs)}</w:body></w:document>",
            "word/footnotes.xml": f"<w:footnotes {WORD}>{notes}</w:footnotes>",
            "word/styles.xml": f'<w:styles {WORD}><w:style w:type="paragraph" w:styleId="Zitat">'
            f'<w:name w:val="Quote"/></w:style>{styles}</w:styles>',
        }
    )


_OASIS = "urn:oasis:names:tc:opendocument:xmlns"
_ODF = " ".join(
    [f'xmlns:{name}="{_OASIS}:{name}:1.0"' for name in ("office", "text", "style", "table")]
    + [f'xmlns:fo="{_OASIS}:xsl-fo-compatible:1.0" xmlns:draw="{_OASIS}:drawing:1.0"']
)


def odt(paragraphs, styles="", prolog=""):
    runs = {
        str: "%s",
        Hidden: '<text:span text:style-name="T1">%s</text:span>',
        White: '<text:span text:style-name="T2">%s</text:span>',
    }
    quote = '<text:p text:style-name="Quotations">%s</text:p>'
    body = _marked_up(paragraphs, "<text:p>%s</text:p>", quote, runs)
    for name, look in {"T1": 'text:display="none"', "T2": 'fo:color="#ffffff"'}.items():
        styles += f'<style:style style:name="{name}" style:family="text">'
        styles += f"<style:text-properties {look}/></style:style>"
    kind = "application/vnd.oasis.opendocument.text"
    listing = {"/": kind, "content.xml": "text/xml", "styles.xml": "text/xml"}
    manifest = "".join(
        f'<manifest:file-entry manifest:full-path="{path}" manifest:media-type="{media}"/>'
        for path, media in listing.items()
    )
    return zipped(
        {
            "mimetype": kind,
            "content.xml": f"{prolog}<office:document-content {_ODF}>"
            f"<office:automatic-styles>{styles}</office:automatic-styles>"
            f"<office:body><office:text>{body}</office:text></office:body>"
            "</office:document-content>",
            "styles.xml": f"<office:document-styles {_ODF}><office:styles>"
            '<style:style style:name="Quotations" style:family="paragraph"/>'
            "</office:styles></office:document-styles>",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{_OASIS}:manifest:1.0">'
            f"{manifest}</manifest:manifest>",
        }
    )


def fodt(paragraphs):
    with zipfile.ZipFile(io.BytesIO(odt(paragraphs))) as archive:
        return archive.read("content.xml").replace(b"document-content", b"document")


def epub(paragraphs):
    """A chapter for each paragraph, packed in the reverse order."""
    numbers = range(len(paragraphs))
    items = "".join(f'<item id="c{n}" href="part%20{n}.xhtml"/>' for n in reversed(numbers))
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
            "book/a.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
            **{
                f"book/part {n}.xhtml": html([paragraphs[n]]).replace(
                    b"<title>Essay</title>", b"<title/>"
                )
                for n in reversed(numbers)
            },
        }
    )


SCANNED_PAGE = Raw("q 595 0 0 842 0 0 cm /Picture Do Q\n")
"""A picture that fills the page, too coarse to read. In `pdf` it gets a page of its own."""


def pdf_text(x, y, text, state=""):
    """Draw cp1252 text in 10-point Courier, 6 points a letter, on a page of 595 by 842."""
    return f"q BT /Courier 10 Tf {state} {x} {y} Td <{text.encode('cp1252').hex()}> Tj ET Q\n"


def pdf(paragraphs, header=None, lines_per_page=48):
    """Wrap paragraphs onto pages. With a `header`, each page gets it and a page number."""
    pages, row = [], lines_per_page
    for paragraph in paragraphs:
        if isinstance(paragraph, Raw):
            pages.append(paragraph)
            row = lines_per_page
            continue
        indent = 6 if isinstance(paragraph, Quote) else 0
        for line in _wrapped(paragraph, 75 - indent):
            if row >= lines_per_page:
                pages.append("")
                row = 0
            for column, text, state in line:
                pages[-1] += pdf_text(72 + 6 * (indent + column), 750 - 14 * row, text, state)
            row += 1
        row += 1
    if header:
        pages = [
            pdf_text(72, 800, header) + page + pdf_text(290, 40, str(number))
            for number, page in enumerate(pages, start=1)
        ]
    return pdf_of_pages(pages)


def _wrapped(paragraph, width):
    """Each line as runs of (column, text, drawing state)."""
    states = {Hidden: "3 Tr", White: "1 g"}
    text = "".join(_pieces(paragraph)).replace("\n", " ")
    state_at = [states.get(type(piece), "") for piece in _pieces(paragraph) for _ in piece]
    start = 0
    for line in textwrap.wrap(text, width, break_on_hyphens=False, expand_tabs=False):
        start = text.index(line, start)
        own = state_at[start : start + len(line)]
        cuts = [i for i in range(len(line)) if i == 0 or own[i] != own[i - 1]]
        yield [(i, line[i:j], own[i]) for i, j in zip(cuts, [*cuts[1:], None], strict=True)]
        start += len(line)


def pdf_of_pages(pages, trailer=""):
    """A PDF from each page's drawing commands."""

    def stream(entries, data):
        return f"<< {entries} /Length {len(data)} >>\nstream\n{data}\nendstream"

    kids = " ".join(f"{5 + 2 * i} 0 R" for i in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>",
        stream(
            "/Subtype /Image /Width 2 /Height 2 /ColorSpace /DeviceGray /BitsPerComponent 8 "
            "/Filter /ASCIIHexDecode",
            "FFF8F8FF>",
        ),
    ]
    for page in pages:
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents {len(objects) + 2} 0 R"
            " /Resources << /Font << /Courier 3 0 R >> /XObject << /Picture 4 0 R >> >> >>"
        )
        objects.append(stream("", page))
    file, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, start=1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    return (
        f"{file}xref\n0 {size}\n{table}trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\n"
        f"startxref\n{len(file)}\n%%EOF\n"
    ).encode("ascii")


def encrypted_pdf():
    """A PDF that asks for a password."""
    keys = f"/O <{'1a' * 32}> /U <{'2b' * 32}>"
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 {keys} >> /ID [<00> <00>]"
    return pdf_of_pages([pdf_text(72, 750, "Locked away")], lock)


BUILDERS = {
    "txt": txt,
    "md": markdown,
    "html": html,
    "rtf": rtf,
    "docx": docx,
    "odt": odt,
    "pdf": pdf,
}
"""By file extension."""
