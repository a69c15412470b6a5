"""Telling the user how to get an optional part. docs/install.md gives the same commands."""


def how_to_install(extra: str) -> str:
    # Never by name: the name on a package index is not this project's.
    return (
        f"In Plagscope's folder, run 'uv tool install --python 3.13 \".[{extra}]\"', naming your "
        f"other extras too, or 'pip install \".[{extra}]\"' if you installed it with pip."
    )
