"""The works that a text points to by a URL, a DOI or an arXiv id."""

import re
from typing import Literal, NamedTuple
from urllib.parse import unquote

_ARXIV = r"(?:\d{4}\.\d{4,5}|[a-z-]{2,20}(?:\.[A-Z]{2})?/\d{7})(?:v\d{1,2})?"
_REST = r"[^\s<>\"“”‘’«»\\{}|]{1,1500}"
_CITED = re.compile(
    rf"(?:(?:https?://)?(?:[\w.]{{1,20}}\.)?arxiv\.org/(?:abs|pdf|html)/|arxiv:\ ?"
    rf"|(?:https?://(?:dx\.)?doi\.org/)?10\.48550/arxiv\.)(?P<arxiv>{_ARXIV})"
    rf"|(?:https?://(?:dx\.|www\.)?doi\.org/|\b)(?P<doi>10\.\d{{4,9}}(?:/|%2F){_REST})"
    rf"|(?P<url>(?:https?://|(?<![\w@.])www\.)[\w\[]{_REST})",
    re.IGNORECASE,
)


class Work(NamedTuple):
    kind: Literal["arxiv", "doi", "url"]
    key: str

    def __str__(self) -> str:
        return {"arxiv": "arXiv:", "doi": "doi:", "url": ""}[self.kind] + self.key


def cited_in(text: str) -> list[Work]:
    """Each once, in the order of the text."""
    return list(dict.fromkeys(map(_work, _CITED.finditer(text))))


def _work(found: re.Match[str]) -> Work:
    if found["arxiv"]:
        return Work("arxiv", found["arxiv"])
    if found["doi"]:
        return Work("doi", unquote(_trimmed(found["doi"])).lower())
    address = _trimmed(found["url"]).partition("#")[0]
    return Work("url", address if "://" in address[:8] else f"https://{address}")


def _trimmed(wording: str) -> str:
    """Without the sentence's own marks. A bracket that it opened itself is its own."""
    while True:
        wording = wording.rstrip(".,;:!?'。，")
        pair = next((pair for pair in ("()", "[]") if wording.endswith(pair[1])), None)
        if pair is None or wording.count(pair[0]) >= wording.count(pair[1]):
            return wording
        wording = wording[:-1]
