"""Finding a document's sources in indexes."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path

from plagscope import store
from plagscope.align.aligner import shipped_aligner
from plagscope.align.languages import differ
from plagscope.model import Document, PlagscopeError
from plagscope.retrieve import translation
from plagscope.retrieve.collection import Collection
from plagscope.retrieve.findings import Finding, Findings
from plagscope.retrieve.matching import findings_in
from plagscope.retrieve.pair import analysed
from plagscope.retrieve.word_layer import WORDS
from plagscope.runtime.executors import InProcess, map_ordered


@dataclass(frozen=True)
class Searcher:
    """Small enough to send with every task. It opens the indexes where it runs."""

    indexes: tuple[Path, ...]
    model: str | None
    translation_failures: tuple[str | None, ...]
    """For each index, why translations cannot be looked for in it."""

    def search(self, document: Document, skip: frozenset[str] = frozenset()) -> Findings:
        """Every source found for every passage. `skip` holds ids of entries to leave out."""
        text = analysed(document.text)
        findings: list[Finding] = []
        unchecked: list[str] = []
        for number, folder in enumerate(self.indexes):
            collection, translator = Collection(folder), None
            if differ(text[1].present, collection.languages):
                failure = self.translation_failures[number]
                if not failure and not collection.has_layer("vectors"):
                    # Another command has added to the index since `prepare`.
                    failure = _add_vectors([folder], InProcess(), self.model).get(folder)
                    collection = Collection(folder)
                if failure:
                    unchecked.append(failure)
                else:
                    translator = translation.translation_aligner(self.model)
                    languages = text[1].present | collection.languages
                    unchecked += translation.beyond_the_model(languages, self.model)
            findings += findings_in(text, number, collection, skip, shipped_aligner(), translator)
        return Findings(tuple(findings), tuple(dict.fromkeys(unchecked)))


def prepare(
    documents: Sequence[Document],
    indexes: Sequence[Path],
    executor: Executor,
    model: str | None = None,
) -> Searcher:
    """Brings the indexes up to date, with passage vectors if a second language has turned up."""
    folders = tuple(folder.resolve() for folder in indexes)
    if model and Path(model).is_dir():
        model = str(Path(model).resolve())
    for folder in folders:
        store.ensure_layer(folder, WORDS, executor)
    held = {folder: Collection(folder).languages for folder in folders}
    # An index in several languages differs from any text, so the texts need no analysis.
    languages = next((own for own in held.values() if len(own) > 1), frozenset())
    if not all(len(own) > 1 for own in held.values()):
        texts = (document.text for document in documents)
        languages = frozenset[int]().union(*map_ordered(executor, _languages_in, texts))
    mixed = [folder for folder in folders if differ(languages, held[folder])]
    failures = _add_vectors(mixed, executor, model) if mixed else {}
    return Searcher(folders, model, tuple(failures.get(folder) for folder in folders))


def _languages_in(text: str) -> frozenset[int]:
    return analysed(text)[1].present


def _add_vectors(folders: list[Path], executor: Executor, model: str | None) -> dict[Path, str]:
    """Why it failed, for each index where it did."""
    from plagscope.retrieve.vector_layer import vector_layer

    try:
        layer = vector_layer(model)
    except PlagscopeError as error:
        return dict.fromkeys(folders, translation.not_checked(error))
    failures = {}
    for folder in folders:
        if store.open_index(folder).layers.get(layer.name, layer.signature) != layer.signature:
            raise PlagscopeError(
                f"The index in {folder} was built with another translation model, and models "
                "cannot be mixed. Name that one with --model, or run "
                f"`plagscope index drop-vectors {folder}` to start over with this one."
            )
        try:
            store.ensure_layer(folder, layer, executor)
        except PlagscopeError as error:
            failures[folder] = translation.not_checked(error)
    return failures
