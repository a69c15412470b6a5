"""Parts of speech and named entities, from a spaCy model that the user installed."""

import os
import re
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from plagscope.model import PlagscopeError, Span

MODEL = "en_core_web_sm"
LANGUAGE = "en"
ENTITY_CLASSES = {
    "TIME": "time",
    "GPE": "location",
    "LOC": "location",
    "ORG": "organisation",
    "PERSON": "person",
    "MONEY": "money",
    "PERCENT": "percent",
    "DATE": "date",
}
MAX_CHARACTERS = 500_000
# The article and the possessive belong to the sentence, and must stay when the name is swapped.
# One that holds a bracket or a quotation mark is the recogniser's mistake.
_BARE_NAME = re.compile(r"""(?:[Tt]he )?([^"()\[\]]+?) ?(?:'s?)?""")


class Token(NamedTuple):
    text: str
    space: str
    tag: str
    """From the Penn Treebank's set."""
    lemma: str
    is_stop_word: bool


class Entity(NamedTuple):
    span: Span
    text: str
    kind: str


class Tagger:
    def __init__(self, pipeline: Any) -> None:
        self._pipeline = pipeline

    def tokens(self, text: str) -> list[Token]:
        """Every character of the text is in exactly one token's `text` or `space`."""
        return [
            Token(token.text, token.whitespace_, token.tag_, token.lemma_, token.is_stop)
            for token in self._run(text, without=["ner"])
        ]

    def entities(self, text: str) -> list[Entity]:
        entities = []
        for found in self._run(text, without=self._not_for_entities()).ents:
            name = _BARE_NAME.fullmatch(text, found.start_char, found.end_char)
            if name and found.label_ in ENTITY_CLASSES:
                start = name.start(1)
                # spaCy leaves the currency sign out of some sums and not of others.
                if found.label_ == "MONEY" and text[start - 1 : start] in tuple("$£€"):
                    start -= 1
                span = Span(start, name.end(1))
                entities.append(Entity(span, text[start : span.end], ENTITY_CLASSES[found.label_]))
        return entities

    def _not_for_entities(self) -> list[str]:
        """The shared word encoder is half the cost, and most models' recogniser has its own."""
        listeners = [
            listener
            for _, component in self._pipeline.pipeline
            for listener in getattr(component, "listening_components", ())
        ]
        unused = ["tagger", "attribute_ruler", "lemmatizer"]
        return unused if "ner" in listeners else [*unused, "tok2vec"]

    def _run(self, text: str, without: list[str]) -> Any:
        if len(text) > MAX_CHARACTERS:
            raise PlagscopeError(f"The tagger takes {MAX_CHARACTERS:,} characters. Split the text.")
        return self._pipeline(text, disable=without)


def load_tagger(folder: Path | None = None) -> Tagger:
    """The model in `folder`, else in $PLAGSCOPE_TAGGER, else the installed en_core_web_sm."""
    return _load(str(folder or os.environ.get("PLAGSCOPE_TAGGER") or MODEL))


def stop_words(language: str) -> set[str]:
    try:
        return set(from_extra("spacy").util.get_lang_class(language).Defaults.stop_words)
    except ImportError:
        return set()


def from_extra(module: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError as error:
        raise PlagscopeError(
            f'This needs {module}. In Plagscope\'s folder, run: pip install ".[generate]"'
        ) from error


@cache
def _load(name: str) -> Tagger:
    # The model's own folder lies one or two levels inside its unpacked package.
    configs = [path for up in ("", "*/", "*/*/") for path in Path(name).glob(f"{up}config.cfg")]
    try:
        pipeline = from_extra("spacy").load(
            configs[0].parent if configs else name, exclude=["parser", "senter"]
        )
    except (OSError, ValueError) as error:
        raise PlagscopeError(
            f"The spaCy model {name} cannot be loaded. Install it with: python -m spacy download "
            f"{MODEL} (or: conda install -c conda-forge spacy-model-{MODEL}), or name its folder "
            "with --tagger."
        ) from error
    if pipeline.lang != LANGUAGE or not {"tagger", "lemmatizer", "ner"} <= {*pipeline.pipe_names}:
        raise PlagscopeError(
            f"{name} is not an English model with a tagger, a lemmatizer and an entity "
            f"recogniser. Install one with: python -m spacy download {MODEL}"
        )
    return Tagger(pipeline)
