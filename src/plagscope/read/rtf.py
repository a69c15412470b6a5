"""RTF. striprtf reads the text, once what it would drop or wrongly keep has been seen to."""

import re
from collections.abc import Iterator

from striprtf.striprtf import remove_pict_groups, rtf_to_text

from plagscope.model import Document
from plagscope.read.plain import without_surrogates
from plagscope.read.prose import Prose, note_mark
from plagscope.read.refusals import damaged

_TOKEN = re.compile(r"\\([a-zA-Z]+)(-?\d+)? ?|\\'..|\\.|[{}]|[^\\{}]+", re.DOTALL)
_MOVED_TO_THE_END = {"footnote", "shptxt"}
_DROPPED = {"fldinst", "pict", "objdata", "listtext", "shprslt"}
_PARAGRAPH_ENDS = {"cell", "nestcell", "row"}
_LINE_BREAK = "\u2028"


def read(data: bytes) -> Document:
    markup = remove_pict_groups(data.decode("latin-1")).lstrip("\xef\xbb\xbf \t\r\n")
    if not markup.startswith("{\\rtf"):
        raise damaged("RTF")
    body, is_complete = _rearranged(markup)
    prose = Prose()
    for paragraph in without_surrogates(rtf_to_text(body, errors="replace")).split("\n"):
        prose.add(paragraph.replace(_LINE_BREAK, "\n"))
        prose.end_paragraph()
    cut = "The file is cut short, so its end was not checked. Ask for a fresh copy."
    return prose.document([] if is_complete else [cut])


def _rearranged(markup: str) -> tuple[str, bool]:
    """The same RTF with notes and text boxes after the body, and tracked deletions gone."""
    body: list[str] = []
    asides: list[list[str]] = []
    notes = 0
    # For each open group: where its tokens go, and whether its text is a tracked deletion.
    groups: list[tuple[list[str], bool]] = [(body, False)]
    for token, word, argument in _tokens(markup):
        target, deleted = groups[-1]
        if token == "{":
            groups.append((target, deleted))
            target.append(token)
        elif token == "}":
            groups.pop()
            if len(groups) == 1:
                break
            if groups[-1][0] is not target:
                target.append(token)
            groups[-1][0].append(token)
        elif word in _MOVED_TO_THE_END or word in _DROPPED:
            aside = ["\\par {"]
            if target[-1] == "\\*":
                target.pop()
            if word == "footnote" and not deleted:
                notes += 1
                target.append(f"{{{note_mark(notes)}}}")
                aside.append(f"{note_mark(notes)} ")
            if word in _MOVED_TO_THE_END:
                asides.append(aside)
            groups[-1] = (aside, deleted)
        elif word in ("deleted", "plain"):
            groups[-1] = (target, word == "deleted" and argument != "0")
        elif not deleted:
            target.append(_rewritten(token, word))
    body += "}" * max(0, len(groups) - 2)
    return "".join(body + [token for aside in asides for token in aside]) + "}", len(groups) == 1


def _tokens(markup: str) -> Iterator[tuple[str, str | None, str | None]]:
    return ((found[0], found[1], found[2]) for found in _TOKEN.finditer(markup))


def _rewritten(token: str, word: str | None) -> str:
    if word in _PARAGRAPH_ENDS or token in ("\\\n", "\\\r"):
        return "\\par "
    if word == "line":
        return f"{{\\uc0\\u{ord(_LINE_BREAK)} }}"
    if word:
        # The space ends the word, whatever has been taken out after it.
        return token.rstrip(" ") + " "
    # Raw bytes are in the font's code page, which striprtf applies to escapes only.
    return re.sub("[\x80-\xff]", lambda byte: f"\\'{ord(byte[0]):x}", token)
