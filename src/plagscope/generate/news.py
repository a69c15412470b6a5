"""News articles and their summaries, from plain text or DUC's SGML."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

from plagscope.generate.corpus import Remark
from plagscope.generate.prose import split_sentences, tidy
from plagscope.model import PlagscopeError
from plagscope.pan.files import read_any_encoding
from plagscope.text.language import language_of

MAX_WORDS = 50_000
_SENTENCES_IN_A_GROUP = 4
_FEWEST_PARAGRAPHS = 3
_SUFFIXES = (".txt", ".sgml", ".sgm", ".xml", ".html")
_TEXT_TAG = re.compile(r"</?TEXT(?:\s[^<>]*)?>", re.IGNORECASE)
_PARAGRAPH_TAG = re.compile(r"</?P(?:\s[^<>]*)?>", re.IGNORECASE)
_DOCUMENT_TAG = re.compile(r"<DOC(?:\s[^<>]*)?>", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]{0,500}>|<!--[^<>]{0,500}-->")
# Longer than any wrapped line, so the break after it is the writer's.
_LONG_LINE = 120


@dataclass(frozen=True, eq=False)
class Article:
    name: str
    """The file's name without its extension."""
    origin: str
    paragraphs: tuple[str, ...]
    language: str

    @property
    def text(self) -> str:
        return " ".join(self.paragraphs)


def name_of(path: Path) -> str:
    """DUC's own names have no extension, but they do have dots."""
    return path.stem if path.suffix.lower() in _SUFFIXES else path.name


def read_article(path: Path, *, root: Path, fewest_words: int) -> Article | Remark:
    origin = f"{root.name}/{path.relative_to(root).as_posix()}"
    try:
        marked_up = read_any_encoding(path)
    except PlagscopeError as error:
        return Remark(origin, str(error).replace(str(path), "it"), unreadable=True)
    if len(_DOCUMENT_TAG.findall(marked_up)) > 1:
        return Remark(origin, "holds several <DOC>s; give each a file", unreadable=True)
    blocks = _blocks(marked_up)
    words = sum(len(block.split()) for block in blocks)
    if not fewest_words <= words <= MAX_WORDS:
        return Remark(origin, f"has {words} words, and needs {fewest_words} to {MAX_WORDS:,}")
    paragraphs = _whole_sentences(filter(None, map(tidy, blocks)))
    if len(paragraphs) < _FEWEST_PARAGRAPHS:
        paragraphs = [group for paragraph in paragraphs for group in _in_groups(paragraph)]
    if not paragraphs:
        return Remark(origin, "has no words")
    language = language_of(" ".join(paragraphs)) or "en"
    return Article(name_of(path), origin, tuple(paragraphs), language)


def _blocks(marked_up: str) -> list[str]:
    body = "\n\n".join(_TEXT_TAG.split(marked_up)[1::2]) or marked_up
    blocks = _PARAGRAPH_TAG.split(body)
    if len(blocks) == 1:
        blocks = _plain_paragraphs(body)
    return [html.unescape(_TAG.sub("", block)) for block in blocks]


def _plain_paragraphs(text: str) -> list[str]:
    """A paragraph ends at an empty line, before an indent, or with an unwrapped line."""
    paragraphs: list[list[str]] = []
    previous = ""
    for line in dedent("\n".join(text.splitlines())).split("\n"):
        if not previous or len(previous) > _LONG_LINE or line[:1].isspace():
            paragraphs.append([])
        paragraphs[-1].append(line)
        previous = line
    return [" ".join(lines) for lines in paragraphs]


def _whole_sentences(blocks: Iterable[str]) -> list[str]:
    """Blocks are joined where a sentence runs on, so that no summary lands inside one."""
    paragraphs: list[list[str]] = []
    ended = True
    for block in blocks:
        if not paragraphs or (ended and not block[0].islower()):
            paragraphs.append([])
        paragraphs[-1].append(block)
        ended = block.rstrip("\"')").endswith(tuple(".!?。؟"))
    return [tidy(" ".join(parts)) for parts in paragraphs]


def _in_groups(paragraph: str) -> list[str]:
    sentences = split_sentences(paragraph)
    starts = range(0, len(sentences), _SENTENCES_IN_A_GROUP)
    return [" ".join(sentences[start : start + _SENTENCES_IN_A_GROUP]) for start in starts]
