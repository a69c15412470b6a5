"""Excerpts of books, and of sentence-aligned translations."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random

from plagscope.generate.corpus import Remark
from plagscope.generate.prose import Prose, split_sentences, tidy
from plagscope.generate.settings import Settings, draw_length
from plagscope.model import PlagscopeError
from plagscope.pan.files import files_below, read_any_encoding
from plagscope.text.language import language_of

_FEWEST_SENTENCES = 5
_HEADER_END = re.compile(
    r"^[ \t]*\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG(?:[^*]{0,300}\*{3}|.*)"
    r"|^[ \t]*\*END\*? ?THE SMALL PRINT.*",
    re.IGNORECASE | re.MULTILINE,
)
_FOOTER_START = re.compile(
    r"^[ \t]*(?:\*{3} ?)?END OF (?:THE |THIS )?PROJECT GUTENBERG", re.IGNORECASE | re.MULTILINE
)
_CREDITS = re.compile(
    r"\s*(?:Produced by|This e-?(?:text|book) was|E-?text prepared by)(?:.+\n){1,10}\s*\n",
    re.IGNORECASE,
)
_TRANSLATION_NAME = re.compile(r"(.+)\.([a-z]{2,3})\.txt", re.IGNORECASE)


@dataclass(frozen=True)
class BookPart:
    origin: str
    language: str
    prose: Prose
    wording: Prose
    """What a plagiarist writes for each sentence of `prose`: the same, or its translation."""


def without_gutenberg(text: str) -> str:
    text = "\n".join(text.splitlines())
    if headers := list(_HEADER_END.finditer(text, 0, 50_000)):
        footer = _FOOTER_START.search(text)
        # Some old files carry their small print after the book.
        ends = [header.end() for header in headers if not footer or header.end() < footer.start()]
        text = text[max(ends, default=0) :]
        if credits := _CREDITS.match(text):
            text = text[credits.end() :]
    footer = _FOOTER_START.search(text)
    return text[: footer.start()] if footer else text


def read_book(path: Path, *, root: Path, settings: Settings, seed: int) -> list[BookPart] | Remark:
    """Excerpts that do not overlap, of the lengths that the settings ask for."""
    name = path.relative_to(root).as_posix()
    if path.suffix.lower() != ".txt":
        return Remark(name, "not a .txt file")
    try:
        text = tidy(without_gutenberg(read_any_encoding(path)))
    except PlagscopeError as error:
        return Remark(name, str(error).replace(str(path), "it"), unreadable=True)
    book = Prose.of(split_sentences(text))
    shortest, longest = settings.document_words
    if book.words < shortest:
        return Remark(name, f"has {book.words} words, and a document needs {shortest}")

    random = Random(f"{seed} {name}")
    count = min(settings.documents_per_book, book.words // shortest)
    room = book.words / count
    excerpts, last, reason = [], 0, ""
    for number in range(count):
        words = draw_length(random, shortest, min(longest, room))
        start = number * room + random.uniform(0, max(0, room - words))
        first = max(last, int(book.words_before.searchsorted(start, "right")) - 1)
        last = book.reach(first, words)
        prose = Prose.of(book.sentences(first, last))
        if len(prose) < _FEWEST_SENTENCES or prose.words > 2 * longest:
            reason = "has too few sentence ends"
        elif (language := language_of(prose.text)) != settings.language:
            reason = f"is in language {language or 'unknown'}, not {settings.language}"
        else:
            excerpts.append(BookPart(name, settings.language, prose, prose))
    return excerpts or Remark(name, reason)


def read_translations(folder: Path, language: str) -> tuple[list[BookPart], list[Remark]]:
    """NAME.xx.txt is a source, and line for line NAME.`language`.txt is its translation."""
    versions: dict[str, dict[str, Path]] = defaultdict(dict)
    excerpts, remarks = [], []
    for path in files_below(folder):
        name = path.relative_to(folder).as_posix()
        if named := _TRANSLATION_NAME.fullmatch(name):
            versions[named[1]][named[2].lower()] = path
        else:
            remarks.append(Remark(name, "is not named NAME.LANGUAGE.txt", unreadable=True))
    for name, paths in versions.items():
        try:
            excerpts += _aligned(name, paths, language)
        except PlagscopeError as error:
            remarks.append(Remark(name, str(error).replace(f"{folder}/", ""), unreadable=True))
    if not excerpts:
        cause = f" ({remarks[0].name}: {remarks[0].reason})" if remarks else ""
        raise PlagscopeError(
            f"{folder} holds no usable translation{cause}. Give pairs of files such as "
            f"story.de.txt and story.{language}.txt, with matching sentences on matching lines."
        )
    return excerpts, remarks


def _aligned(name: str, paths: dict[str, Path], language: str) -> list[BookPart]:
    if language not in paths or len(paths) < 2:
        raise PlagscopeError(f"needs both {name}.{language}.txt and a file in another language")
    lines = {
        code: [tidy(line) for line in read_any_encoding(path).rstrip().splitlines()]
        for code, path in paths.items()
    }
    translation = lines.pop(language)
    excerpts = []
    for number, (code, original) in enumerate(lines.items()):
        if len(original) != len(translation):
            raise PlagscopeError(
                f"has {len(original)} lines in {code} but {len(translation)} in {language}"
            )
        rows = [row for row in zip(original, translation, strict=True) if all(row)]
        # Each language gets its own stretch, or a case would have a source in every one.
        rows = rows[len(rows) * number // len(lines) : len(rows) * (number + 1) // len(lines)]
        if rows:
            prose, wording = map(Prose.of, zip(*rows, strict=True))
            excerpts.append(BookPart(f"{name}.{code}.txt", code, prose, wording))
    return excerpts
