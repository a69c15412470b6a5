"""A page or a PDF that the user named by its address."""

from collections.abc import Iterator
from functools import partial

from plagscope.sources.protocol import FoundText, Inquiry, Unavailable
from plagscope.sources.replies import as_document
from plagscope.sources.web import Web


class NamedPage:
    """It is fetched once, and nothing of a submission is sent for it."""

    def __init__(self, web: Web, address: str) -> None:
        self._web, self.name = web, address
        self._page: FoundText | Unavailable | None = None

    def candidates(self, inquiry: Inquiry) -> Iterator[FoundText]:
        if self._page is None:
            try:
                read = partial(as_document, self.name)
                self._page = self._web.get(self.name, read, inquiry.sent, self.name, is_named=True)
            except Unavailable as error:
                self._page = error
        if isinstance(self._page, Unavailable):
            raise self._page
        yield self._page
