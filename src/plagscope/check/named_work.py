"""Whether a citation names the source that was matched."""

from functools import lru_cache

import regex

from plagscope.check.explanations import Holder
from plagscope.text.bylines import authors_named
from plagscope.text.credit import Citation
from plagscope.text.words import plain_spelling, skeleton

_HEAD_CHARACTERS = 1000
_NAME_AND_YEAR = regex.compile(r"\p{L}{3}[\W_]{0,3}(?:19|20)\d\d[^/]*$")
_WORD = regex.compile(r"\p{Lu}?\p{Ll}{2,}|\p{L}{2,}")
_TITLE_WORDS = 3


def names_another_work(citation: Citation, holder: Holder) -> bool:
    """Only where that is plain: the citation has a name, and the source says who it is by."""
    if not citation.names:
        return False
    is_signed, head, first_line = _identity(holder.name, holder.document.text[:_HEAD_CHARACTERS])
    if holder.origin == "peer" or not is_signed or head & _words(" ".join(citation.names)):
        return False
    title = {word for word in first_line if len(word) > 3}
    return len(title & _words(citation.entry)) < min(_TITLE_WORDS, max(1, len(title)))


@lru_cache(256)
def _identity(name: str, head: str) -> tuple[bool, frozenset[str], frozenset[str]]:
    is_signed = bool(authors_named(head) or _NAME_AND_YEAR.search(name))
    # Further down, a source names the works that it cites itself.
    top = [line[:300] for line in head.splitlines() if line.strip()][:6]
    bylines = [line for line in top if len(line) < 300] or top[:1]
    return is_signed, _words(" ".join([name, *bylines])), _words("".join(top[:1]))


def _words(wording: str) -> frozenset[str]:
    return frozenset(skeleton(plain_spelling(word)) for word in _WORD.findall(wording))
