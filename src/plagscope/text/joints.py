"""Gaps that stand inside a word: a hyphen at a line's end, or a blank too thin to see."""

import re
from collections.abc import Iterator, Sequence

import regex

from plagscope.model import Span
from plagscope.text.pieces import shipped_pieces
from plagscope.text.words import FILLERS, HYPHENS, LINE_END, THIN_SPACES

_LONGEST_WORD = 30
_PART = rf"[\p{{L}}\p{{M}}--[{FILLERS}]]{{1,{_LONGEST_WORD}}}+"
# A pattern that opens with one fixed character is searched for many times faster.
_LINE_ENDS = {hyphen: re.compile(hyphen + LINE_END) for hyphen in HYPHENS}
_HEAD = regex.compile(rf"[\p{{L}}\p{{M}}]{{1,{_LONGEST_WORD}}}", regex.REVERSE)
_TAIL = regex.compile(rf"\p{{Ll}}[\p{{L}}\p{{M}}]{{0,{_LONGEST_WORD}}}")
_CONJUNCTIONS = {"and", "or", "und", "oder", "et", "ou", "och", "og", "eller"}
_ODD_BLANK = regex.compile(f"[{THIN_SPACES}{FILLERS}]+")
_FILLER = regex.compile(f"[{FILLERS}]")
_PARTED = regex.compile(
    rf"(?<![\p{{L}}\p{{M}}{THIN_SPACES}]){_PART}(?:[{THIN_SPACES}{FILLERS}]++{_PART})++", regex.V1
)
_ORDINARY_SPACE = regex.compile(r"[ \u00a0]")
_NEARBY = 80


def joints(text: str) -> list[Span]:
    found = list(_broken_at_line_ends(text))
    if any(blank in text for blank in THIN_SPACES + FILLERS):
        found += _blanks_inside_words(text)
    return found


def _broken_at_line_ends(text: str) -> Iterator[Span]:
    """Tells "col-|umn" from "well-|known" by the rarity of the halves and of the whole."""
    breaks = [
        (Span(*gap.span()), head[0].lower(), tail[0])
        for hyphen, pattern in _LINE_ENDS.items()
        if hyphen in text
        for gap in pattern.finditer(text)
        if (head := _HEAD.match(text, 0, gap.start())) and (tail := _TAIL.match(text, gap.end()))
        if tail[0] not in _CONJUNCTIONS
    ]
    if not breaks:
        return
    clear = [text[gap.start] == "\u00ad" or _is_one_word(halves) for gap, *halves in breaks]
    # Where most breaks clearly split a word, a program made them, and so the rest too.
    splits_words = 2 * sum(clear) > len(clear) > 2
    compounds = set(regex.findall(r"\b(\p{L}+)-(?=(\p{L}+))", text.lower()) if splits_words else ())
    for (gap, head_text, tail_text), is_clear in zip(breaks, clear, strict=True):
        if is_clear or (splits_words and (head_text, tail_text) not in compounds):
            yield gap


def _blanks_inside_words(text: str) -> Iterator[Span]:
    for found in _PARTED.finditer(text):
        parts = _ODD_BLANK.split(found[0].lower())
        around = text[max(0, found.start() - _NEARBY) : found.end() + _NEARBY]
        # A thin blank among real spaces parts nothing for a reader. A filler is as wide as a space.
        is_unseen = not _FILLER.search(found[0]) and _ORDINARY_SPACE.search(around)
        if sum(map(len, parts)) <= _LONGEST_WORD and (is_unseen or _is_one_word(parts)):
            yield from (Span(*gap.span()) for gap in _ODD_BLANK.finditer(text, *found.span()))


def _is_one_word(parts: Sequence[str]) -> bool:
    whole, *apart = shipped_pieces().split(["".join(parts), *parts]).costs.tolist()
    return bool(whole < sum(apart))
