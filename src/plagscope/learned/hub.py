"""Fetching a model's files from the Hugging Face hub. Only their names leave the machine."""

from collections.abc import Sequence
from pathlib import Path

from plagscope.model import PlagscopeError
from plagscope.runtime.progress import announce


def download(name: str, revision: str | None, files: Sequence[str], what: str, option: str) -> Path:
    """The folder that holds `files`. With a full revision, cached files cost no request.

    `what` describes the model to the user, and `option` is the one that names a folder instead.
    """
    from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache

    paths = [try_to_load_from_cache(name, file, revision=revision) for file in files]
    if not all(isinstance(path, str) for path in paths):
        constants.HF_HUB_DISABLE_TELEMETRY = True
        announce(f"Fetching {what}, once.", in_logs=True)
        try:
            paths = [hf_hub_download(name, file, revision=revision, token=False) for file in files]
        except Exception as error:  # The client passes on its HTTP library's errors as they are.
            raise PlagscopeError(
                f"the model {name} could not be fetched ({type(error).__name__}). Run "
                f"`plagscope model fetch` with a network connection, or name its folder with "
                f"{option}."
            ) from error
    return Path(str(paths[0])).parents[files[0].count("/")]
