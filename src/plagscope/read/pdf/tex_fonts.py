"""TeX's bitmap fonts give a code for each glyph, and no letter."""

from typing import Any

# The T1 (Cork) encoding, where it differs from Latin-1.
_T1 = {
    **dict(enumerate("`´ˆ˜¨˝˚ˇ˘¯˙¸˛‚‹›“”„«»–—\u200c₀ıȷﬀﬁﬂﬃﬄ␣")),
    **{0x27: "’", 0x60: "‘", 0x7F: "-"},
    **dict(enumerate("ĂĄĆČĎĚĘĞĹĽŁŃŇŊŐŔŘŚŠŞŤŢŰŮŸŹŽŻĲİđ§ăąćčďěęğĺľłńňŋőŕřśšşťţűůÿźžżĳ¡¿£", 0x80)),
    **{0xD7: "Œ", 0xF7: "œ", 0xFF: "ß"},
}
# A font without the alphabet is the companion that has the symbols.
_TS1 = {0x2A: "∗", 0x84: "†", 0x85: "‡", 0x88: "•", 0xBF: "€"}


def bitmap_letters(font: Any) -> dict[int, str] | None:
    """None for any other font. pdfTeX names such glyphs `a` and their code."""
    names = getattr(font, "encoding", None)
    if not hasattr(font, "charprocs") or font.tounicode or not names:
        return None
    codes = [code for code, name in names.items() if name == f"a{code}"]
    known = _T1 if any(chr(code).isalpha() for code in codes if code < 0x80) else _TS1
    return {code: known.get(code, chr(code)) for code in codes} or None
