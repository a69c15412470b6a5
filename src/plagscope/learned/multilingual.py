"""The multilingual model: fetched on first need, then kept as word vectors and as an encoder."""

import hashlib
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from filelock import FileLock

from plagscope.learned import encoder
from plagscope.learned.digests import digest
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
_DEFAULT_WEIGHTS = "eaa086f0ffee582a"
"""How the SHA-256 of its weights begins."""
_PINNED_DEFAULT = f"{DEFAULT_MODEL}@{DEFAULT_REVISION}"
# A bare OWNER/MODEL looks like a path, so it is trusted only for the default model's publisher.
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*@\w[\w.-]*|sentence-transformers/\w[\w.-]*", re.ASCII)
_SIZE = 256
_WHITENING = 0.5
_RECIPE, _ENCODER_RECIPE = 1, 1


@dataclass(frozen=True)
class Multilingual:
    signature: str
    """Tells models apart by their weights, wherever they were loaded from."""
    vectors: WordVectors


def load(model: str | None) -> Multilingual:
    """`model` is a folder, or OWNER/MODEL@REVISION on the Hugging Face hub."""
    return _load(fetch(model))


@cache
def _load(folder: Path) -> Multilingual:
    table = np.asarray(np.load(folder / "vectors.npy", mmap_mode="r"))
    vectors = WordVectors(Pieces.load(folder / "pieces.npz"), table)
    return Multilingual((folder / "signature").read_text("ascii"), vectors)


def fetch(model: str | None) -> Path:
    """The folder of the compact form. Once it exists, no request is made, and it never changes."""
    name, folder = _full_name(model), _compact_folder(model)
    if folder.exists():
        return folder
    is_a_folder = Path(name).is_dir()
    if not (is_a_folder or _is_a_hub_name(name)):
        raise PlagscopeError(
            f"there is no folder {name}. Check the path, or give a hub name as "
            "OWNER/MODEL@REVISION, where the revision may be `main`."
        )

    def derive() -> None:
        original = Path(name) if is_a_folder else _download(name)
        _derive(original, None if is_a_folder else original.name, folder)

    return _made_once(folder, derive)


def fetch_encoder(model: str | None) -> Path:
    """The folder of the default model as a sentence encoder, which the forests are fitted to.

    It is built from `model` if that is a folder with a copy of the default model.
    """
    default = _compact_folder(None)
    folder = default.with_name(f"{default.name}-encoder-{_ENCODER_RECIPE}")

    def build() -> None:
        from plagscope.learned.bert_network import write_network
        from plagscope.learned.token_table import WEIGHTS_FILE

        is_here = is_a_copy_of_the_default(model)
        original = Path(str(model)) if is_here else _download(_PINNED_DEFAULT)
        vocabulary, network = encoder.FILES
        with new_folder(folder) as partial:
            shutil.copyfile(original / vocabulary, partial / vocabulary)
            (partial / network).parent.mkdir()
            write_network(original / WEIGHTS_FILE, partial / network)

    return folder if folder.exists() else _made_once(folder, build)


def _made_once(folder: Path, make: Callable[[], None]) -> Path:
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.exists():
                make()
    except OSError as error:
        raise PlagscopeError(
            f"the model cannot be kept in {folder.parent} ({error.strerror}). "
            "Set HF_HOME to a folder that you can write to."
        ) from error
    return folder


def is_default(model: str | None) -> bool:
    """At any revision."""
    return _full_name(model).partition("@")[0] == DEFAULT_MODEL


def is_a_copy_of_the_default(model: str | None) -> bool:
    is_a_folder = Path(_full_name(model)).is_dir()
    return is_a_folder and load(model).signature.startswith(_DEFAULT_WEIGHTS)


def described(model: str | None) -> str:
    """The name with its commit, or a folder's with its digest. Nothing is fetched for this."""
    name, folder = _full_name(model), _compact_folder(model)
    if name == _PINNED_DEFAULT:
        return name
    is_on_the_hub = not Path(name).is_dir() and _is_a_hub_name(name)
    shown = name.partition("@")[0] if is_on_the_hub else Path(name).name
    if (folder / "revision").exists():
        return f"{shown}@{(folder / 'revision').read_text('ascii')}"
    if folder.exists():  # The first release kept only the digest of the weights.
        return f"{shown}@{(folder / 'signature').read_text('ascii')}"
    return f"{name if is_on_the_hub else shown}, not loaded"


def _full_name(model: str | None) -> str:
    is_the_default = not model or (model == DEFAULT_MODEL and not Path(model).is_dir())
    return _PINNED_DEFAULT if is_the_default else str(model)


def _is_a_hub_name(name: str) -> bool:
    """Anything else is a mistyped folder, whose name must not be sent."""
    if name == _PINNED_DEFAULT:
        return True
    return bool(_HUB_NAME.fullmatch(name)) and not Path(name.partition("/")[0]).exists()


def _compact_folder(model: str | None) -> Path:
    from huggingface_hub import constants

    name = _full_name(model)
    files = sorted(Path(name).resolve().glob("*.*")) if Path(name).is_dir() else []
    stamps = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    # The first release kept this commit under its bare name, also on machines that are offline.
    identity = stamps or name.removesuffix("@e8f8c211226b894fcb81acc59f3b34ba3efd5f42")
    key = hashlib.sha256(f"{_RECIPE} {identity}".encode()).hexdigest()[:16]
    return Path(constants.HF_ASSETS_CACHE) / "plagscope" / key


def _download(name: str) -> Path:
    from plagscope.learned.token_table import VOCABULARY_FILE, WEIGHTS_FILE

    repository, _, revision = name.partition("@")
    size = f" ({_DEFAULT_MEGABYTES} MB)" if name == _PINNED_DEFAULT else ""
    what, files = f"the multilingual model {repository}{size}", (VOCABULARY_FILE, WEIGHTS_FILE)
    return download(repository, revision or "main", files, what, "--model")


def _derive(original: Path, commit: str | None, folder: Path) -> None:
    from plagscope.learned.token_table import (
        VOCABULARY_FILE,
        WEIGHTS_FILE,
        read_token_table,
        reduced,
    )

    costs, table = read_token_table(original)
    with (original / WEIGHTS_FILE).open("rb") as weights:
        of_weights = hashlib.file_digest(weights, "sha256").hexdigest()
    revision = commit or digest([original / VOCABULARY_FILE, original / WEIGHTS_FILE])
    with new_folder(folder) as partial:
        Pieces.from_costs(costs).save(partial / "pieces.npz")
        np.save(partial / "vectors.npy", reduced(table, _SIZE, _WHITENING))
        (partial / "signature").write_text(f"{of_weights[:16]}-{_RECIPE}", "ascii")
        (partial / "revision").write_text(revision, "ascii")
