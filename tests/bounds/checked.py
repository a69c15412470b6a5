"""Run by test_bounds.py, after its other tests: odd texts, and proof that the checks were made."""

import gc
import re
from importlib import import_module
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import constants
from numba.extending import is_jitted

import plagscope
from plagscope import style
from plagscope.api.style import style_of
from plagscope.engine import Engine, compare
from plagscope.runtime.kernels import kernel
from tests.check.prose import PASSAGES
from tests.learned.tiny import write_tiny_model

GERMAN = (
    "Auf der Insel gibt es keinen Fluss, und der Wind ist zu unbeständig für eine Mühle. "
    "Deshalb haben die Bewohner ihre Gerste vier Jahrhunderte lang mit der Kraft des Meeres "
    "gemahlen. Der Müller lebte nach dem Mond und nicht nach der Sonne. "
)
WORDLESS = ["", " \n", "?! … —", "\u200b\u0301\U0010ffff"]
SHORT = ["a", "Harbour", "one two three four five", PASSAGES[0].partition(".")[0]]
LONGER = [
    "x" * 500,
    "again " * 300,
    "Yes. " * 100,
    " ".join(map(str, range(150))),
    "潮水涨落时磨坊主跟着月亮生活而不是跟着太阳" * 8,
    "โรงสีทำงานตามน้ำขึ้นน้ำลงไม่ใช่ตามดวงอาทิตย์" * 4,
    "Мельник жил по луне, а не по солнцу, и молол ячмень силой моря. " * 4,
    GERMAN,
    PASSAGES[0],
    " ".join(word for n, word in enumerate(PASSAGES[0].split()) if n % 4),
    " ".join([*PASSAGES[:8], GERMAN]),
]
TEXTS = [*WORDLESS, *SHORT, *LONGER]


@pytest.fixture
def model(tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path / "assets"))
    return str(write_tiny_model(tmp_path / "tiny"))


def test_any_two_odd_texts_are_compared(model):
    for text, source in product(TEXTS, TEXTS):
        found = compare(Engine(translation_model=model), text, source).alignments
        assert all(a.span.end <= len(text) and a.source_span.end <= len(source) for a in found)
        assert found or text != source or text not in LONGER[-4:]


def test_texts_too_long_for_one_grid_are_compared(model):
    text = " ".join([*PASSAGES, GERMAN, *LONGER]) * 2
    assert compare(Engine(translation_model=model), text, text).alignments


def test_odd_texts_are_checked_as_a_class_and_against_an_index(model, tmp_path):
    (folder := tmp_path / "texts").mkdir()
    for number, text in enumerate([*TEXTS, *PASSAGES[1:6]]):
        (folder / f"{number}.txt").write_text(text, "utf-8")
    plagscope.index.add(tmp_path / "index", folder, model=model, jobs=1)
    (template := tmp_path / "template.txt").write_text(PASSAGES[1], "utf-8")
    options = {"index": tmp_path / "index", "model": model, "encoder": tmp_path, "jobs": 1}
    report = plagscope.check_submissions(folder, templates=template, **options)
    assert any(document.matches for document in report.documents)


def test_the_style_of_odd_texts_is_judged():
    long = [" ".join(PASSAGES) * 3, " ".join(LONGER) * 3, "again " * 3000, "Yes. " * 1000]
    profiles = [style_of(text) for text in [*TEXTS, *long]]
    assert any(profile.not_judged is None for profile in profiles)
    essays = [" ".join(PASSAGES[first : first + 6]) for first in range(14)]
    earlier = [[text] for text in [*essays[7:], *essays[:7], *reversed(TEXTS)]]
    assert all(style.voices([*essays, *TEXTS], earlier)[: len(essays)])


def test_every_kernel_was_compiled_in_this_run():
    package = Path(plagscope.__file__).parent
    for path in package.rglob("*.py"):
        if "@kernel" in path.read_text("utf-8"):
            import_module(".".join(path.relative_to(package.parent).with_suffix("").parts))
    kernels = {
        f"{each.__module__}.{each.__name__}": each
        for each in gc.get_objects()
        if is_jitted(each) and re.match(r"plagscope\.(?!runtime)", each.__module__)
    }
    assert len(kernels) > 50
    assert [name for name, each in kernels.items() if not each.stats.cache_misses] == []


def test_the_checks_are_on():
    @kernel
    def one_too_far(values):
        return values[len(values)]

    with pytest.raises(IndexError):
        one_too_far(np.zeros(4)[:2])
