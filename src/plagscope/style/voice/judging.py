"""A class's essays and its authors' earlier texts in, what can be said of each voice out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from plagscope.model.style import Voice
from plagscope.style.arrays import Reals
from plagscope.style.habits import Tally, deviations, strongest
from plagscope.style.own_words import FEWEST_WORDS, NOT_ENGLISH, is_english
from plagscope.style.voice.bar import Calibration, amount, expected_likeness, shortfall
from plagscope.style.voice.likeness import Author, Gallery
from plagscope.style.voice.portrait import Portrait, portrait_of
from plagscope.text.analysis import analyse

FEWEST_OTHER_AUTHORS = 7
_MOST_AUTHORS_AT_ONCE = 80
"""A larger class is judged in equal groups, which keeps the work linear."""
_LEAST_EXPECTED_LIKENESS = 0.9
_DRAFT_SHARE = 0.6
"""Of the word pairs of the shorter text. Separate essays by one author share about a fifth."""
_NO_USABLE_TEXT = (
    f"none of the author's earlier texts is English prose of {FEWEST_WORDS} words or more, "
    "and other than a copy or draft of this one."
)
_TOO_FAINT = (
    "with texts this short, or this different in kind, authors here resemble their own earlier "
    "work hardly more than each other's."
)


def judge_texts(
    essays: Sequence[str],
    earlier: Sequence[Sequence[str]],
    others: Sequence[Sequence[str]],
    calibration: Calibration,
) -> list[Voice | None]:
    if not any(earlier):
        return [None] * len(essays)
    read = [_read(essay) for essay in essays]
    authors = [
        _author(essay if isinstance(essay, Portrait) else None, texts)
        for essay, texts in zip(read, earlier, strict=True)
    ]
    known = sum(bool(author.earlier) for author in authors)
    authors += [_author(None, texts) for texts in others[: max(_MOST_AUTHORS_AT_ONCE - known, 0)]]
    found = judge(authors, calibration)
    return [
        (replace(voice, not_judged=essay) if isinstance(essay, str) else voice) if texts else None
        for voice, essay, texts in zip(found, read, earlier, strict=False)
    ]


def judge(authors: Sequence[Author], calibration: Calibration) -> list[Voice]:
    voices = [_unjudged(author, _NO_USABLE_TEXT) for author in authors]
    for members, group in groups_of(authors):
        for member, voice in zip(members, _judge_group(group, calibration), strict=True):
            voices[member] = voice
    return voices


def likenesses(group: Sequence[Author], steadiness: Reals) -> tuple[Reals, Reals]:
    """Each likeness and amount of text, for the authors who have both kinds of text."""
    amounts = [
        amount(author.essay.tally.words, _total(author.earlier).words)
        for author in group
        if author.essay and author.earlier
    ]
    return Gallery(group).likeness(steadiness), np.array(amounts)


def _read(text: str) -> Portrait | str:
    """The portrait, or why there is none."""
    words = analyse(text)
    if len(words) < FEWEST_WORDS:
        return (
            f"the text is too short. It needs {FEWEST_WORDS} words apart from quoted, listed and "
            f"matched passages, and has {len(words)}."
        )
    return portrait_of(words) if is_english(words) else NOT_ENGLISH


def _author(essay: Portrait | None, texts: Sequence[str]) -> Author:
    """A draft would vouch for its essay whoever wrote both, and a copy adds nothing."""
    kept = [essay] if essay else []
    for portrait in map(_read, texts):
        if isinstance(portrait, Portrait) and not any(_are_drafts(portrait, one) for one in kept):
            kept.append(portrait)
    return Author(essay, kept[1:] if essay else kept)


def _are_drafts(one: Portrait, other: Portrait) -> bool:
    ours, theirs = (portrait.bags["word_pairs"][0] for portrait in (one, other))
    shared = len(np.intersect1d(ours, theirs, assume_unique=True))
    return shared > _DRAFT_SHARE * min(len(ours), len(theirs))


def groups_of(authors: Sequence[Author]) -> Iterator[tuple[list[int], list[Author]]]:
    """The authors who can be judged, each group filled up with those who have one kind of text."""
    whole = [at for at, author in enumerate(authors) if author.essay and author.earlier]
    only_old = [author for author in authors if author.earlier and not author.essay]
    only_new = [author for author in authors if author.essay and not author.earlier]
    count = -(-len(whole) // _MOST_AUTHORS_AT_ONCE)
    for members in (whole[first::count] for first in range(count)):
        room = _MOST_AUTHORS_AT_ONCE - len(members)
        yield members, [authors[at] for at in members] + only_old[:room] + only_new[:room]


def _judge_group(group: Sequence[Author], calibration: Calibration) -> Iterator[Voice]:
    pairs = [(a, a.essay.tally, _total(a.earlier)) for a in group if a.essay and a.earlier]
    others = sum(bool(author.earlier) for author in group) - 1
    if others < FEWEST_OTHER_AUTHORS:
        reason = (
            f"there is too little to compare with. It needs earlier work by {FEWEST_OTHER_AUTHORS} "
            f"other authors, to show how unlike two writers usually are, and has {others}."
        )
        yield from (_unjudged(author, reason, others) for author, *_ in pairs)
        return
    likeness, amounts = likenesses(group, calibration.steadiness_of_measures())
    expected = expected_likeness(likeness, amounts, calibration.clarity)
    differs = shortfall(likeness, expected) > calibration.margin
    # How the assignment itself moves each habit.
    new = _total([author.essay for author in group if author.essay])
    old = _total([portrait for author in group for portrait in author.earlier])
    for at, (author, here, before) in enumerate(pairs):
        voice = _unjudged(author, _TOO_FAINT, others)
        if expected[at] >= _LEAST_EXPECTED_LIKENESS:
            habits = _changes(here, before, new, old, calibration) if differs[at] else ()
            voice = replace(voice, differs=bool(differs[at]), habits=habits, not_judged=None)
        yield voice


def _changes(
    here: Tally, before: Tally, new: Tally, old: Tally, calibration: Calibration
) -> tuple[str, ...]:
    """Habits that writers usually keep, and that changed here both outright and against others'."""
    theirs_now = (new.counts - here.counts + 1) / (new.words - here.words + 1)
    theirs_before = (old.counts - before.counts + 1) / (old.words - before.words + 1)
    outright = deviations(here, before)
    has_classmates = new.words > 3 * here.words
    beyond = deviations(here, before, theirs_now / theirs_before) if has_classmates else outright
    strength = np.minimum(np.abs(outright), np.abs(beyond)) * (outright * beyond > 0)
    steadiness = calibration.steadiness_of_measures()[: len(strength)]
    return strongest(strength * np.sqrt(steadiness / 0.3), here, before, "in earlier work")


def _unjudged(author: Author, reason: str, others: int = 0) -> Voice:
    words = author.essay.tally.words if author.essay else 0
    earlier_words = sum(portrait.tally.words for portrait in author.earlier)
    return Voice(len(author.earlier), False, words, earlier_words, others, not_judged=reason)


def _total(portraits: Sequence[Portrait]) -> Tally:
    counts, words = zip(*(portrait.tally for portrait in portraits), strict=True)
    return Tally(np.sum(counts, axis=0), sum(words))
