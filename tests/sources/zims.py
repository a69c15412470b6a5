"""Writing a ZIM file as Kiwix does."""

from html import escape

from libzim.writer import Creator, Hint, Item, StringProvider

PAGE = """<html><head><title>{title}</title></head><body><h1>{title}</h1>{body}
<!--htdig_noindex--><div>This is from <a href="https://wiki.example/{path}">a wiki</a>
and may be shared under the licence that is named there.</div><!--/htdig_noindex--></body></html>"""


class _Article(Item):
    def __init__(self, title, text):
        super().__init__()
        self._title, self._text = title, text

    def get_path(self):
        return self._title.replace(" ", "_")

    def get_title(self):
        return self._title

    def get_mimetype(self):
        return "text/html"

    def get_hints(self):
        return {Hint.FRONT_ARTICLE: True}

    def get_contentprovider(self):
        body = "".join(f"<p>{escape(part)}</p>" for part in self._text.split("\n\n"))
        body = body.replace("[1]", '<sup class="mw-ref reference">[1]</sup>')
        return StringProvider(PAGE.format(title=self._title, body=body, path=self.get_path()))


def write_zim(path, articles, indexed=True):
    with Creator(path).config_indexing(indexed, "eng").config_nbworkers(1) as creator:
        for title, text in articles.items():
            creator.add_item(_Article(title, text))
        creator.add_metadata("Date", "2030-01-31")
    return path
