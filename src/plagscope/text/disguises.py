"""Tricks that make a text look different to a program than to a reader."""

from itertools import pairwise

import regex

from plagscope.model import Disguise, Document, Span
from plagscope.model.document import union
from plagscope.text.lookalikes import TO_LATIN

# A slip of the keyboard layout, or a paste from the web, leaves one or two.
FEWEST_PLACES = 3
_REACH = 40

_SCRIPT_CHANGE = regex.compile(
    r"(?<=\p{Latin}[\p{M}\p{Cf}]{0,3})[\p{Cyrillic}\p{Greek}]"
    r"|(?<=[\p{Cyrillic}\p{Greek}][\p{M}\p{Cf}]{0,3})\p{Latin}"
)
_WORD_REST = regex.compile(rf"[\p{{L}}\p{{M}}\p{{Cf}}]{{0,{_REACH}}}")
_WORD_SO_FAR = regex.compile(_WORD_REST.pattern, regex.REVERSE)
_LATIN = regex.compile(r"\p{Latin}")
_NOT_LATIN = regex.compile(r"[\p{Cyrillic}\p{Greek}]")
_IMITATED = frozenset(TO_LATIN.values())
# Scientists join these to Latin letters: TNFα, hν, NF-κB.
_SYMBOLS = frozenset("αικνρυχ")

# Persian, Indic scripts, Thai and emoji need these characters; these alphabets do not.
_ALPHABETIC = r"[\p{Latin}\p{Cyrillic}\p{Greek}]"
_ZERO_WIDTH = r"[\u034f\u180e\u200b-\u200d\u2060-\u2064\ufe00-\ufe0d\ufeff\U000e0020-\U000e007f]"
_NEEDLESS_ZERO_WIDTH = regex.compile(
    rf"{_ZERO_WIDTH}(?<={_ALPHABETIC}\p{{M}}{{0,3}} ?.){_ZERO_WIDTH}*+(?= ?{_ALPHABETIC})"
)


def disguises(document: Document) -> list[Disguise]:
    text = document.text
    found = []
    if not text.isascii():
        mixed = _mixed_words(text)
        if len(mixed) >= FEWEST_PLACES:
            found.append(Disguise("look-alike letters", tuple(mixed)))
        unseen = [Span(*run.span()) for run in _NEEDLESS_ZERO_WIDTH.finditer(text)]
        if len(unseen) >= FEWEST_PLACES:
            found.append(Disguise("zero-width characters", tuple(unseen)))
    hidden = [span for span in union(document.hidden) if text[span.start : span.end].strip()]
    if hidden:
        found.append(Disguise("hidden text", tuple(hidden)))
    return found


def visible_text(document: Document) -> str:
    """The text with spaces in place of what is hidden, so offsets stay the same."""
    edges = [0, *(edge for span in union(document.hidden) for edge in span), len(document.text)]
    return "".join(
        " " * (end - start) if number % 2 else document.text[start:end]
        for number, (start, end) in enumerate(pairwise(edges))
    )


def _mixed_words(text: str) -> list[Span]:
    words = []
    position = 0 if _NOT_LATIN.search(text) else len(text)
    while change := _SCRIPT_CHANGE.search(text, position):
        before = _WORD_SO_FAR.match(text, position, change.start())
        after = _WORD_REST.match(text, change.start())
        assert before and after
        position = max(after.end(), change.end())
        if _is_disguised(text[before.start() : position]):
            words.append(Span(before.start(), position))
    return words


def _is_disguised(word: str) -> bool:
    """Whether the word reads as one script though some of its letters are of another."""
    latin, others = _LATIN.findall(word), _NOT_LATIN.findall(word)
    if _SYMBOLS.issuperset(others):
        return len(latin) > 2 and word[1:].islower() and not _SYMBOLS.isdisjoint(word[1:-1])
    if all(letter in TO_LATIN for letter in others):
        return len(word) > 2 or word.islower()
    return len(others) > 2 and _IMITATED.issuperset(latin) and word[1:].islower()
