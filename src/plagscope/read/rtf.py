"""RTF. striprtf reads the text, after a pass over what it would drop, wrongly keep or not see."""

import re
from codecs import BOM_UTF8
from typing import NamedTuple

from striprtf.striprtf import remove_pict_groups, rtf_to_text

from plagscope.model import Document
from plagscope.read.looks import WHITE, Colour, Look
from plagscope.read.pictures import Picture, add_pictures
from plagscope.read.plain import without_surrogates
from plagscope.read.prose import Prose, note_mark
from plagscope.read.refusals import ASK_AGAIN, damaged

_TOKEN = re.compile(r"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'..|\\.|[{}]|[^\\{}]+", re.DOTALL)
_COLOUR_TABLE = re.compile(r"\\colortbl([^}]*)")
_COLOUR = re.compile(r"\\red(\d{1,3}) ?\\green(\d{1,3}) ?\\blue(\d{1,3})")
_PICTURE = re.compile(
    r"\\(?:png|jpeg)blip(?:\s*+(?:\\[a-z]+-?\d*+|\{[^{}]{0,200}\})){0,40}+(?P<digits>[0-9a-fA-F\s]++)\}"
)
_MOVED_TO_THE_END = {"footnote", "shptxt"}
_MARGINS = {f"{part}{pages}" for part in ("header", "footer") for pages in ("", "l", "r", "f")}
_DROPPED = {"fldinst", "pict", "objdata", "listtext", "shprslt"}
_PARAGRAPH_ENDS = {"par", "cell", "nestcell", "row"}
_CHARACTER_SETTINGS = ("deleted", "v", "cf", "fs", "highlight", "chcbpat", "cb")
_PARAGRAPH_SETTINGS = ("li", "fi", "ls", "cbpat", "intbl")
_TWIPS_PER_POINT = 20

# Unicode sets these aside for a program's own use. They carry formatting through striprtf.
_HIDE, _SHOW, _INDENT, _LINE_BREAK, _MARGIN = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3", "\ufdd4"
_FORMATTING = re.compile(rf"[{_HIDE}{_SHOW}{_LINE_BREAK}]|{_INDENT}\d*")


def read(data: bytes) -> Document:
    markup = data.removeprefix(BOM_UTF8).lstrip().decode("latin-1")
    if not markup.startswith("{\\rtf"):
        raise damaged("RTF")
    pictures = list(map(_picture, _PICTURE.finditer(markup)))
    markup = remove_pict_groups(markup)  # type: ignore[no-untyped-call]
    # Scripts write raw UTF-8 into RTF. Other raw bytes are kept for the font's code page.
    rewriter = _Rewriter(markup.encode("latin-1").decode("utf-8", "surrogateescape"))
    text = rtf_to_text(rewriter.rewritten(), errors="replace")  # type: ignore[no-untyped-call]
    prose = Prose()
    hidden = False
    body, *margins = without_surrogates(text).split(_MARGIN)
    for paragraph in body.split("\n"):
        paragraph, _, twips = paragraph.replace(_LINE_BREAK, "\n").partition(_INDENT)
        for piece in re.split(f"([{_HIDE}{_SHOW}])", paragraph):
            if piece in (_HIDE, _SHOW):
                hidden = piece == _HIDE
            else:
                prose.add(piece, hidden)
        if twips.isdecimal():
            prose.end_paragraph(indent=int(twips) / _TWIPS_PER_POINT)
        else:
            prose.add(twips, hidden)
            prose.end_paragraph()
    for margin in dict.fromkeys(_FORMATTING.sub(" ", own).strip() for own in margins):
        prose.add_if_prose(margin)
    add_pictures(prose, pictures)
    cut = f"The file is cut short, so its end was not checked. {ASK_AGAIN}"
    return prose.document([] if rewriter.is_complete else [cut])


def _picture(found: re.Match[str]) -> Picture:
    digits = "".join(found["digits"].split())
    return Picture(bytes.fromhex(digits[: len(digits) // 2 * 2]))


class _Group(NamedTuple):
    target: list[str]
    settings: dict[str, int]


class _Rewriter:
    """Puts notes and text boxes after the body, drops tracked deletions, and marks formatting."""

    def __init__(self, markup: str) -> None:
        self._markup = markup
        self._colours = _colours(markup)
        self._body: list[str] = []
        self._asides: list[list[str]] = []
        self._margins: list[list[str]] = []
        self._notes = 0
        self._groups = [_Group(self._body, {})]
        self.is_complete = False

    def rewritten(self) -> str:
        for found in _TOKEN.finditer(self._markup):
            before = self._groups[-1]
            if found[0] == "}" and len(self._groups) == 2:
                self.is_complete = True
                break
            self._step(found[0], found[1], int(found[2] or 1))
            after = self._groups[-1]
            hidden = self._is_hidden(after.settings) if after is not before else None
            if hidden is not None and hidden != self._is_hidden(before.settings):
                after.target.append(_escaped(_HIDE if hidden else _SHOW))
        self._body += "}" * (len(self._groups) - 2)
        parts = (self._body, *self._asides, *self._margins)
        return "".join(token for part in parts for token in part) + "}"

    def _step(self, token: str, word: str | None, argument: int) -> None:
        target, settings = self._groups[-1]
        if token == "{":
            self._groups.append(self._groups[-1])
            target.append(token)
        elif token == "}":
            self._groups.pop()
            if self._groups[-1].target is not target:
                self._groups[-1].target.append(token)
            target.append(token)
        elif word in _MOVED_TO_THE_END or word in _DROPPED or word in _MARGINS:
            self._set_aside(word)
        elif word in _CHARACTER_SETTINGS or word in _PARAGRAPH_SETTINGS:
            self._groups[-1] = _Group(target, {**settings, word: argument})
        elif word in ("plain", "pard"):
            reset = _CHARACTER_SETTINGS if word == "plain" else _PARAGRAPH_SETTINGS
            self._groups[-1] = _Group(target, {k: v for k, v in settings.items() if k not in reset})
        elif not settings.get("deleted"):
            target.append(_rewritten(token, word, settings))

    def _set_aside(self, word: str) -> None:
        target, settings = self._groups[-1]
        aside = ["\\par " + _escaped(_SHOW) + "{"]
        if target[-1] == "\\*":
            target.pop()
        if word in _MARGINS:
            self._margins.append([*aside, _escaped(_MARGIN)])
            aside = self._margins[-1]
        elif word in _MOVED_TO_THE_END and not settings.get("deleted"):
            self._asides.append(aside)
            if word == "footnote":
                self._notes += 1
                target.append(note_mark(self._notes))
                aside.append(f"{note_mark(self._notes)} ")
        self._groups[-1] = _Group(aside, {"in a box": word == "shptxt"})

    def _is_hidden(self, settings: dict[str, int]) -> bool:
        fills = (settings.get(name, 0) for name in ("highlight", "chcbpat", "cb", "cbpat"))
        page = None if settings.get("intbl") or settings.get("in a box") else WHITE
        return Look(
            concealed=bool(settings.get("v")),
            points=settings["fs"] / 2 if "fs" in settings else None,
            colour=self._colours.get(settings.get("cf", 0)),
            background=next((self._colours[i] for i in fills if i in self._colours), page),
        ).is_hidden


def _colours(markup: str) -> dict[int, Colour]:
    """Entry 0 is the automatic colour."""
    table = _COLOUR_TABLE.search(markup)
    return {
        number: (int(found[1]), int(found[2]), int(found[3]))
        for number, entry in enumerate(table[1].split(";") if table else ())
        if number and (found := _COLOUR.search(entry))
    }


def _escaped(character: str) -> str:
    return f"{{\\uc0\\u{ord(character)} }}"


def _rewritten(token: str, word: str | None, settings: dict[str, int]) -> str:
    if word in _PARAGRAPH_ENDS or token in ("\\\n", "\\\r"):
        is_item = "ls" in settings or settings.get("fi", 0) < 0
        twips = 0 if is_item else max(settings.get("li", 0), 0)
        return f"{_escaped(_INDENT)}{twips}\\par "
    if word == "line":
        return _escaped(_LINE_BREAK)
    if word:
        # The space ends the word, whatever has been taken out after it.
        return token.rstrip(" ") + " "
    # striprtf applies the code page to escapes only.
    return re.sub("[\udc80-\udcff]", lambda byte: f"\\'{ord(byte[0]) & 0xFF:x}", token)
