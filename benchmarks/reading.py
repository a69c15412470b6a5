"""How well OCR reads pages: `python -m benchmarks.reading`. RapidOCR joins in if installed."""

import os
import re
import time
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from importlib.util import find_spec
from pathlib import Path

from PIL import Image, ImageFilter

from plagscope.read.ocr import Recogniser
from tests.pictures import page_of, photographed

_READING = Path(__file__).parents[1] / "examples/class/readings/tide-mills.txt"
_RUSSIAN = "Гавань замерзала дважды за эту зиму, и лодки остались дома до самой весны. " * 12
_SERIF = "DejaVuSerif.ttf"


def pages() -> Iterator[tuple[str, str, Image.Image]]:
    paragraphs = _READING.read_text("utf-8").split("\n\n")[1:]
    text, page = " ".join(paragraphs), page_of(paragraphs, font=_SERIF)
    yield "Clean", text, page
    yield "Screenshot, 10 pixels to the em", text, page_of(paragraphs, 10, _SERIF)
    yield "Blurred", text, page.filter(ImageFilter.GaussianBlur(2))
    yield "Photo, askew and in shadow", text, photographed(page)
    yield "Upside down", text, page.rotate(180)
    yield "Russian", _RUSSIAN, page_of([_RUSSIAN], font=_SERIF)


def engines() -> Iterator[tuple[str, Callable[[Image.Image], str]]]:
    yield "Plagscope", lambda page: " ".join(line.text for line in Recogniser().read(page, 595)[0])
    if find_spec("rapidocr"):
        from rapidocr import RapidOCR

        rapid = RapidOCR(params={"EngineConfig.onnxruntime.intra_op_num_threads": 1})
        yield "RapidOCR", lambda page: " ".join(rapid(page.convert("RGB")).txts or ())


def share_right(truth: str, found: str) -> float:
    words = [re.findall(r"\w+", text.lower()) for text in (truth, found)]
    blocks = SequenceMatcher(None, *words, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks) / max(map(len, words))


if __name__ == "__main__":
    os.environ |= {"OMP_THREAD_LIMIT": "1", "ORT_DISABLE_TELEMETRY": "1"}
    readers = dict(engines())
    print(f"| Page | {' | '.join(f'{name}: words right, CPU seconds' for name in readers)} |")
    for name, truth, image in pages():
        cells = []
        for read in readers.values():
            start = time.process_time()
            right = share_right(truth, read(image))
            cells.append(f"{right:.1%}, {time.process_time() - start:.1f}")
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
