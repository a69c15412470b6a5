"""Letters that pass for plain Latin ones, from Unicode's confusables data (UTS #39)."""

import unicodedata
from functools import cache
from string import ascii_letters

import regex

# Other scripts join their own words to Latin ones, so a likeness there means nothing.
_ALPHABETIC = regex.compile(r"[\p{Lu}\p{Ll}]|(?=\p{Lisu})\p{L}")


@cache
def to_latin() -> dict[str, str]:
    from confusable_homoglyphs.confusables import confusables_data

    twins = {}
    for latin in ascii_letters:
        for entry in confusables_data.get(latin, ()):
            letter = entry["c"]
            if _ALPHABETIC.fullmatch(letter) and not _is_a_form_of_latin(letter):
                # The data files capital I under small l.
                twins[letter] = "I" if latin == "l" and not letter.islower() else latin
    # The data has the small palochka as an i, but fonts draw it as tall as an l.
    return twins | {"\u04cf": "l"}


@cache
def folded_to_latin() -> dict[str, str]:
    """For case-folded words. Where the cases differ, as Greek Ν and ν do, the small letter wins."""
    twins = to_latin()
    return {
        letter.casefold(): twins[letter].lower()
        for letter in sorted(twins, key=str.islower)
        if letter.islower() or twins[letter].isupper()
    }


def _is_a_form_of_latin(letter: str) -> bool:
    return unicodedata.normalize("NFKC", letter).isascii() or "MATHEMATICAL" in unicodedata.name(
        letter, ""
    )
