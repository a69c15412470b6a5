"""Phrases to search the web for, from a passage that stands out and has no source."""

import regex

_WORDS, _PHRASES = 7, 3
# A search in quotation marks fails where the two texts are punctuated differently.
_CLAUSE = regex.compile(r"[\p{L}\p{M}'’-]+(?:\s{1,2}[\p{L}\p{M}'’-]+)+")


def search_phrases(passage: str) -> list[str]:
    """The few with the longest words, which are the least common, from different clauses."""
    best = [
        max((" ".join(words[n : n + _WORDS]) for n in range(len(words) - _WORDS + 1)), key=len)
        for words in map(str.split, _CLAUSE.findall(passage))
        if len(words) >= _WORDS
    ]
    return sorted(sorted(best, key=len)[-_PHRASES:], key=best.index)
