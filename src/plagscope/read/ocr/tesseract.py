"""Tesseract, through tesserocr. Its languages come from the system's package."""

import os
import shutil
import sys
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from PIL.Image import Image

from plagscope.read.layout.lines import Line, Word

# The installer for Windows does not put the program on the path.
_USUAL_PLACES = ("/usr", "/usr/local", "/opt/homebrew", "C:/Program Files/Tesseract-OCR")
_DATA_FOLDERS = (
    "tessdata",
    "share/tessdata",
    "share/tesseract-ocr/*/tessdata",
    "share/tesseract/tessdata",
)
_NOT_LANGUAGES = {"osd", "equ", "snum"}


class Reading(NamedTuple):
    line: Line
    """In pixels."""
    confidences: list[float]
    """For each word, out of 100."""


def has_bindings() -> bool:
    return find_spec("tesserocr") is not None


@cache
def languages() -> dict[str, Path]:
    """Each with its folder, English first."""
    if named := os.environ.get("TESSDATA_PREFIX"):
        folders = [Path(named)]
    else:
        program = shutil.which("tesseract")
        beside = list(Path(program).parents)[:2] if program else []
        prefixes = [*beside, *map(Path, (sys.prefix, *_USUAL_PLACES))]
        folders = [
            own for prefix in prefixes for name in _DATA_FOLDERS for own in prefix.glob(name)
        ]
    found = {
        file.stem: folder for folder in reversed(folders) for file in folder.glob("*.traineddata")
    }
    names = sorted(found.keys() - _NOT_LANGUAGES, key=lambda name: (name != "eng", name))
    return {name: found[name] for name in names}


def read(image: Image, language: str) -> list[Reading]:
    from tesserocr import RIL, iterate_level

    engine = _engine(language)
    engine.SetImageBytes(image.tobytes(), image.width, image.height, 1, image.width)
    engine.SetSourceResolution(300)
    engine.Recognize()
    readings: list[Reading] = []
    iterator = engine.GetIterator()
    for item in iterate_level(iterator, RIL.WORD) if iterator else ():
        if item.Empty(RIL.WORD):
            continue
        if not readings or item.IsAtBeginningOf(RIL.TEXTLINE):
            (_, y1), (_, y2) = item.Baseline(RIL.TEXTLINE)
            height = item.RowAttributes()["row_height"]
            readings.append(Reading(Line([], (y1 + y2) / 2 + height / 4, height, True), []))
        line, confidences = readings[-1]
        left, _, right, _ = item.BoundingBox(RIL.WORD)
        if text := item.GetUTF8Text(RIL.WORD).strip():
            line.words.append(Word(text, left, right, line.depth, line.height))
            confidences.append(item.Confidence(RIL.WORD))
    engine.Clear()
    return _with_even_heights([reading for reading in readings if reading.line.words])


def _with_even_heights(readings: list[Reading]) -> list[Reading]:
    """Heights are estimates, and a change of height would start a paragraph."""
    usual = median([reading.line.height for reading in readings] or [0])
    return [
        reading._replace(line=reading.line._replace(height=usual))
        if 0.7 * usual < reading.line.height < 1.3 * usual
        else reading
        for reading in readings
    ]


@lru_cache(maxsize=3)
def _engine(language: str) -> Any:
    from tesserocr import PSM, PyTessBaseAPI

    return PyTessBaseAPI(path=str(languages()[language]), lang=language, psm=PSM.AUTO)
