"""The prose of an article as MediaWiki renders it."""

from lxml import html

from plagscope.model import Document
from plagscope.read.html import from_markup

_NOT_PROSE = """
    reference mw-ref references reflist mw-editsection navbox infobox sidebar toc hatnote ambox
    catlinks mwe-math-element
"""
NOT_PROSE = [f"//*[contains(concat(' ', @class, ' '), ' {name} ')]" for name in _NOT_PROSE.split()]
"""As XPaths. A student who copies an article leaves its footnote marks out."""
# Kiwix ends each page with a licence notice that links to the original.
_NOTICE = "//comment()[. = 'htdig_noindex']/following-sibling::*[1]"
_ADDRESS = f"//link[@rel='canonical']/@href | {_NOTICE}//a/@href"


def read_article(markup: str) -> tuple[Document, str | None]:
    """With its address on the web, if the page gives one."""
    page = html.document_fromstring(f"{markup}<p></p>".encode(), html.HTMLParser(encoding="utf-8"))
    address = next((str(own) for own in page.xpath(_ADDRESS) if own.startswith("http")), None)
    for element in page.xpath(" | ".join([*NOT_PROSE, _NOTICE, "//img"])):
        element.drop_tree()
    return from_markup(html.tostring(page, encoding="unicode")), address
