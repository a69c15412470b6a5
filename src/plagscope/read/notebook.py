"""A Jupyter notebook's prose. Code is left out: everyone imports and plots alike."""

import json
import re
from base64 import b64decode
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from plagscope.model import Document
from plagscope.read.markdown import from_markdown
from plagscope.read.pictures import Picture, add_pictures
from plagscope.read.plain import without_surrogates
from plagscope.read.prose import Prose, is_prose

_CODE = "Code and its output were not checked, only the prose in the notebook."
_COMMENT_MARKS = re.compile(r"^\s*(?:#+|//|%+|print\()?\s*(?:f?[\"']+)?|[\"']+\)?\s*$")
_PLAIN_WORD = re.compile(r"[(“\"']?[^\W\d_][^\W_]*(?:['’-][^\W_]+)*[)”\"'.,;:!?]*|\d+[.,]?")
_STATEMENT = re.compile(r"(?:import|from \S+ import|return|for \S+ in|if|while|del)\b[^.]*$")
_WORDS_IN_A_SENTENCE = 12


def read(data: bytes) -> Document:
    notebook = json.loads(data)
    sheets = notebook.get("worksheets") or [notebook]
    prose = Prose()
    pictures = []
    for cell in (cell for sheet in sheets for cell in sheet["cells"]):
        source = _text(cell.get("source") or cell.get("input", ""))
        if cell["cell_type"] != "code":
            prose.include(from_markdown(source))
        elif source.strip():
            prose.warnings.append(_CODE)
            for passage in _prose_in(source):
                prose.add_flowing(passage)
                prose.end_paragraph()
        for forms in cell.get("attachments", {}).values():
            pictures += [
                Picture(b64decode(_text(own))) for kind, own in forms.items() if "svg" not in kind
            ]
    add_pictures(prose, pictures)
    return prose.document()


def _text(lines: Any) -> str:
    return without_surrogates("".join(lines))


def _prose_in(code: str) -> Iterator[str]:
    """Comments and strings that run to a sentence or more."""

    def is_worded(line: str) -> bool:
        words = line.split()
        plain = sum(_PLAIN_WORD.fullmatch(word) is not None for word in words)
        return plain > 0.8 * len(words) and not (len(words) < 7 and _STATEMENT.match(line))

    lines = (_COMMENT_MARKS.sub("", line.strip()) for line in code.splitlines())
    for worded, run in groupby(lines, key=is_worded):
        if worded and is_prose(passage := " ".join(run), _WORDS_IN_A_SENTENCE):
            yield passage
