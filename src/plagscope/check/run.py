"""One check, from paths to a Report."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from plagscope import read, store, style
from plagscope.check.attribution import SHORTEST_COUNTED
from plagscope.check.examine import Examiner, Submission
from plagscope.check.given import Given
from plagscope.check.identity import Twin, twins
from plagscope.check.leaving_out import named_entries
from plagscope.check.output import passed_over
from plagscope.check.regions import regions_of
from plagscope.check.shelves import shelve, shelved_id, shelved_name
from plagscope.engine import Engine, Shelf, prepare, read_ahead
from plagscope.model import Document, Report, SourceInfo, Unreadable
from plagscope.model.ids import submission_ids
from plagscope.model.report import Origin
from plagscope.runtime.executors import map_ordered
from plagscope.text.disguises import seen_through
from plagscope.text.tokens import tokenise

FEWEST_WORDS = 10
NOTHING_TO_COMPARE = (
    "There was nothing readable to compare this text with. "
    "Give --sources or --index, or more than one submission."
)


@dataclass(frozen=True)
class Job:
    submissions: Sequence[Path]
    sources: Sequence[Path] = ()
    indexes: Sequence[Path] = ()
    templates: Sequence[Path] = ()
    peers: bool = True
    output: Path | None = None
    leave_out: Sequence[str] = ()
    min_words: int | None = None


@dataclass
class _Gaps:
    """What could not be read among one kind of input."""

    unreadable: list[Unreadable] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)

    def read(
        self, paths: Sequence[Path], executor: Executor, ignore: Sequence[Path]
    ) -> Iterator[Document]:
        for result in read.read_paths(paths, executor, ignore) if paths else ():
            if isinstance(result, Unreadable):
                self.unreadable.append(result)
            else:
                self.unchecked += [f"{result.name}: {gap}" for gap in result.unchecked]
                yield result


class _Stock(NamedTuple):
    """One index to search: the user's, or a temporary one."""

    origin: Origin
    folder: Path
    entries: Sequence[store.Entry]


def run(job: Job, engine: Engine, workspace: Path, executor: Executor) -> Report:
    """`workspace` is an empty folder that the workers can reach and the caller removes."""
    # Opened first, so that a wrong path is refused before the long work.
    indexes = [_Stock("index", path, store.open_index(path).entries) for path in job.indexes]
    indexed = [entry for index in indexes for entry in index.entries]
    ignore = [path for path in (job.output, *job.indexes, workspace) if path]
    documents, unreadable = _read_submissions(job, executor, ignore)
    gaps = _Gaps()
    templates = tuple(gaps.read(job.templates, executor, ignore))
    peers = job.peers and len(documents) > 1

    def shelved(origin: Origin, texts: Iterable[Document]) -> _Stock:
        folder = workspace / origin
        return _Stock(origin, folder, shelve(folder, texts, origin, executor))

    stocks = [shelved("source", gaps.read(job.sources, executor, ignore))] if job.sources else []
    sources = stocks[0].entries if stocks else ()
    stocks += [*indexes, *([shelved("peer", documents)] if peers else [])]
    left_out = named_entries(job.leave_out, [(s.origin, e) for s in stocks for e in s.entries])

    submissions, classmates = _with_context(documents, job, sources, indexed, left_out, executor)
    given = Given(documents, [submission.regions for submission in submissions], templates)
    submissions = [
        replace(submission, given=tuple(given.explanations(number, peers, left_out.values())))
        for number, submission in enumerate(submissions)
    ]
    stocks = [stock for stock in stocks if stock.entries and documents]
    shelves = [Shelf(stock.folder, left_out=classmates.union(left_out)) for stock in stocks]
    shelves = (
        prepare(engine, list(map(seen_through, documents)), shelves, executor) if stocks else []
    )
    ready = []
    for number, ((origin, _, _), shelf) in enumerate(zip(stocks, shelves, strict=True)):
        if origin == "peer":
            shelf = replace(shelf, given=given.among_classmates(), holds_submissions=True)
        else:
            shelf = replace(shelf, given=given.against(engine, shelf, origin == "source"))
        ready.append((origin, read_ahead(engine, shelf, workspace / f"{number}.npz", executor)))
    examiner = Examiner(engine, tuple(ready), max(job.min_words or 0, SHORTEST_COUNTED))
    return Report(
        _signature(job, engine),
        tuple(map_ordered(executor, examiner, submissions, "Checking")),
        (*unreadable, *passed_over(job.output, [*job.submissions, *job.sources])),
        SourceInfo(
            sources=len(sources),
            indexed=len(indexed),
            peers=peers,
            templates=len(templates),
            unreadable=tuple(gaps.unreadable),
            unchecked=(*gaps.unchecked, *(_empty(i.folder) for i in indexes if not i.entries)),
            left_out=tuple(sorted(set(left_out.values()))),
            min_words=job.min_words,
        ),
    )


def _read_submissions(
    job: Job, executor: Executor, ignore: Sequence[Path]
) -> tuple[list[Document], list[Unreadable]]:
    gaps = _Gaps()
    documents = []
    for document in gaps.read(job.submissions, executor, ignore):
        if len(tokenise(seen_through(document))[0]) >= FEWEST_WORDS:
            documents.append(document)
        else:
            reason = f"too short to compare: fewer than {FEWEST_WORDS} words"
            remedy = "Open it, and ask for the full text if some is missing or is a picture."
            gaps.unreadable.append(Unreadable(document.name, reason, remedy))
    return documents, gaps.unreadable


def _with_context(
    documents: Sequence[Document],
    job: Job,
    sources: Sequence[store.Entry],
    indexed: Sequence[store.Entry],
    left_out: Collection[str],
    executor: Executor,
) -> tuple[list[Submission], frozenset[str]]:
    """Each document with what does not count against it, and the entries that all must skip."""
    locate, locate_source = read.locator(job.submissions), read.locator(job.sources)
    source_at = {locate_source(shelved_name(entry)): entry.id for entry in sources}
    in_index = twins(documents, locate, indexed)
    # A classmate who is also in the index is still a classmate, not an outside source.
    classmates = frozenset(twin.entry.id for own in in_index for twin in own if job.peers)
    available = (
        len(sources) + len({entry.id for entry in indexed}) + (len(documents) if job.peers else 0)
    )

    selves: list[set[str]] = []
    files_by: dict[str, set[str]] = defaultdict(set)
    for document, own in zip(documents, in_index, strict=True):
        ids = {twin.entry.id for twin in own}
        if job.peers:
            ids.add(shelved_id(document, "peer"))
        if source := source_at.get(locate(document.name)):
            ids.add(source)
        selves.append(ids)
        if document.author:
            files_by[document.author] |= ids
    siblings = {author: frozenset(ids) for author, ids in files_by.items()}
    regions = map_ordered(executor, regions_of, documents)
    unused = classmates.union(left_out)
    submissions = [
        Submission(
            own_id,
            replace(document, warnings=(*document.warnings, *_doubts(own))),
            own_regions,
            skip=frozenset(ids),
            siblings=siblings[document.author] if document.author else frozenset(),
            unchecked=() if available - len(unused) > len(ids - unused) else (NOTHING_TO_COMPARE,),
        )
        for own_id, document, own, ids, own_regions in zip(
            submission_ids(documents), documents, in_index, selves, regions, strict=True
        )
    ]
    return submissions, classmates


def _doubts(own: Sequence[Twin]) -> Iterator[str]:
    for twin in own:
        if not twin.certain:
            label = f" (label: {twin.entry.label})" if twin.entry.label else ""
            yield (
                f"The index holds this exact text as {twin.entry.name}{label}. That was taken "
                "to be this submission itself, and is not shown as a match. If it is someone "
                "else's work, the two are identical."
            )


def _empty(index: Path) -> str:
    return f"The index {index.name} is empty. Fill it with 'plagscope index add'."


def _signature(job: Job, engine: Engine) -> str:
    models = f"{engine.signature()}; style {style.signature()}"
    return f"plagscope {version('plagscope')}; {models}; peers {'on' if job.peers else 'off'}"
