"""Fetching a model's files from the Hugging Face hub. Only their names leave the machine."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from time import monotonic

from plagscope.model import PlagscopeError
from plagscope.runtime.progress import announce

_PAUSE_SECONDS = 60
_failures: dict[object, tuple[float, PlagscopeError]] = {}


def snapshot(name: str, commit: str) -> Path:
    """Where the hub's documented cache layout puts a commit's files. Its client is slow to load."""
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}", "snapshots", commit)


def download(name: str, revision: str, files: Sequence[str], what: str, option: str) -> Path:
    """The folder that holds `files`, named by their commit. A cached commit costs no request.

    `what` describes the model to the user, and `option` is the one that names a folder instead.
    """
    folder = snapshot(name, revision)
    if all((folder / file).is_file() for file in files):
        return folder
    from huggingface_hub import constants, hf_hub_download

    # The client reads its variable once, on import, and its transfer library has its own.
    constants.HF_HUB_DISABLE_TELEMETRY = True
    os.environ["HF_XET_TELEMETRY_ENABLED"] = "0"
    announce(f"Fetching {what}, once.", in_logs=True)
    try:
        for file in files:
            path = Path(hf_hub_download(name, file, revision=revision, token=False))
            # A branch may move between two files.
            revision = path.parents[file.count("/")].name
    except Exception as error:  # The client passes on its HTTP library's errors as they are.
        raise PlagscopeError(
            f"the model {name} could not be fetched ({type(error).__name__}). Run "
            f"`plagscope model fetch` with a network connection, or name its folder with {option}."
        ) from error
    return snapshot(name, revision)


def recent_failure(
    fetch: Callable[[str | None], object], model: str | None
) -> PlagscopeError | None:
    """Why `fetch` fails, if it does. A failed download is tried again, but not for every text."""
    until, failure = _failures.get((fetch, model), (0.0, None))
    if monotonic() < until:
        return failure
    try:
        fetch(model)
    except PlagscopeError as error:
        _failures[fetch, model] = monotonic() + _PAUSE_SECONDS, error
        return error
    return None
