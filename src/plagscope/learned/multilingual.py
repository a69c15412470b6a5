"""The word vectors that find translations: fetched on first need, then kept in a compact form."""

import hashlib
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from filelock import FileLock

from plagscope.learned.hub import download
from plagscope.learned.vectors import WordVectors
from plagscope.model import PlagscopeError
from plagscope.runtime.atomic import new_folder
from plagscope.text.pieces import Pieces

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DEFAULT_REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
DEFAULT_LANGUAGES = frozenset(
    "ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr "  # noqa: SIM905
    "ms my nl no pl pt ro ru sk sl sq sr sv th tr uk ur vi zh".split()
)
"""Those that the default model was trained on, by its model card."""
_DEFAULT_MEGABYTES = 480
# Anything else is a mistyped folder, whose name must not be sent.
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_SIZE = 256
_WHITENING = 0.5
_RECIPE = 1


@dataclass(frozen=True)
class Multilingual:
    signature: str
    """Tells models apart by their weights, wherever they were loaded from."""
    vectors: WordVectors


def load(model: str | None) -> Multilingual:
    """`model` is a folder or a name on the Hugging Face hub. Only the name leaves the machine."""
    return _load(fetch(model))


@cache
def _load(folder: Path) -> Multilingual:
    table = np.asarray(np.load(folder / "vectors.npy", mmap_mode="r"))
    vectors = WordVectors(Pieces.load(folder / "pieces.npz"), table)
    return Multilingual((folder / "signature").read_text("ascii"), vectors)


def fetch(model: str | None) -> Path:
    """The folder of the compact form. Once it exists, no request is made."""
    from huggingface_hub import constants

    name = model or DEFAULT_MODEL
    files = sorted(Path(name).resolve().glob("*.*")) if Path(name).is_dir() else []
    identity = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files] or name
    key = hashlib.sha256(f"{_RECIPE} {identity}".encode()).hexdigest()[:16]
    folder = Path(constants.HF_ASSETS_CACHE) / "plagscope" / key
    if folder.exists():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.exists():
                _derive(Path(name) if files else _download(name), folder)
    except OSError as error:
        raise PlagscopeError(
            f"the model cannot be kept in {folder.parent} ({error.strerror}). "
            "Set HF_HOME to a folder that you can write to."
        ) from error
    return folder


def _download(name: str) -> Path:
    from plagscope.learned.token_table import VOCABULARY_FILE, WEIGHTS_FILE

    is_a_path = not _HUB_NAME.fullmatch(name) or Path(name).parent.exists()
    if is_a_path and name != DEFAULT_MODEL:
        raise PlagscopeError(
            f"there is no folder {name}. Check the path, or give a hub name as OWNER/MODEL."
        )
    revision = DEFAULT_REVISION if name == DEFAULT_MODEL else None
    size = f" ({_DEFAULT_MEGABYTES} MB)" if name == DEFAULT_MODEL else ""
    what = f"the translation model {name}{size}"
    return download(name, revision, (VOCABULARY_FILE, WEIGHTS_FILE), what, "--model")


def _derive(original: Path, folder: Path) -> None:
    from plagscope.learned.token_table import WEIGHTS_FILE, read_token_table, reduced

    costs, table = read_token_table(original)
    with (original / WEIGHTS_FILE).open("rb") as weights:
        digest = hashlib.file_digest(weights, "sha256").hexdigest()
    with new_folder(folder) as partial:
        Pieces.from_costs(costs).save(partial / "pieces.npz")
        np.save(partial / "vectors.npy", reduced(table, _SIZE, _WHITENING))
        (partial / "signature").write_text(f"{digest[:16]}-{_RECIPE}", "ascii")
