"""Make a corpus with exact truth from one's own texts."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path

from plagscope.api import StrPath
from plagscope.generate.artificial import Tools, artificial_corpus
from plagscope.generate.corpus import Corpus, Part, Remark, write_external, write_intrinsic
from plagscope.generate.settings import Settings
from plagscope.generate.statistics import statistics_page
from plagscope.generate.summary import summary_corpus
from plagscope.runtime.atomic import new_folder
from plagscope.runtime.executors import open_executor


@dataclass(frozen=True)
class Generated:
    sources: int
    suspicious: int
    cases: int
    remarks: tuple[Remark, ...]
    statistics: Path


def artificial(
    books: StrPath,
    out: StrPath,
    *,
    seed: int = 0,
    settings: Settings | None = None,
    translations: StrPath | None = None,
    tagger: StrPath | None = None,
    wordnet: StrPath | None = None,
    jobs: int | None = None,
) -> Generated:
    """A corpus like PAN-PC-09 from a folder of books."""
    settings = settings or Settings()
    tools = Tools(_optional(tagger), _optional(wordnet))
    with new_folder(Path(out)) as folder, open_executor(jobs) as executor:
        corpus = artificial_corpus(
            Path(books), _optional(translations), settings, seed, tools, executor
        )
        write_external(corpus.external, folder, truth_by_pair=False)
        if corpus.intrinsic.suspicious:
            write_intrinsic(corpus.intrinsic, folder / "intrinsic")
        return _describe(corpus, {"seed": seed, **asdict(settings)}, folder, Path(out))


def summary(
    originals: StrPath,
    summaries: StrPath,
    candidates: StrPath,
    out: StrPath,
    *,
    seed: int = 0,
    tagger: StrPath | None = None,
    jobs: int | None = None,
) -> Generated:
    """A summary obfuscation corpus: summaries of the originals hidden in similar candidates."""
    with new_folder(Path(out)) as folder, open_executor(jobs) as executor:
        corpus = summary_corpus(
            Path(originals), Path(summaries), Path(candidates), seed, _optional(tagger), executor
        )
        write_external(corpus.external, folder, truth_by_pair=True)
        return _describe(corpus, {"seed": seed}, folder, Path(out))


def _describe(corpus: Corpus, settings: Mapping[str, object], folder: Path, out: Path) -> Generated:
    record = {
        "plagscope": version("plagscope"),
        "settings": settings,
        "external": _origins(corpus.external),
        "intrinsic": _origins(corpus.intrinsic),
        "remarks": [remark._asdict() for remark in corpus.remarks],
    }
    (folder / "corpus.json").write_bytes(json.dumps(record, indent=1).encode())
    (folder / "statistics.html").write_bytes(statistics_page(corpus).encode(errors="replace"))
    suspicious = [*corpus.external.suspicious, *corpus.intrinsic.suspicious]
    return Generated(
        sources=len(corpus.external.sources),
        suspicious=len(suspicious),
        cases=sum(len(document.cases) for document in suspicious),
        remarks=tuple(corpus.remarks),
        statistics=out / "statistics.html",
    )


def _origins(part: Part) -> dict[str, dict[str, object]]:
    origins: dict[str, dict[str, object]] = {one.name: {"from": one.origin} for one in part.sources}
    for name, document in part.named():
        noise = {"noisy_areas": document.noisy_areas} if document.noisy_areas else {}
        origins[name] = {"from": document.origin, **noise}
    return origins


def _optional(path: StrPath | None) -> Path | None:
    return None if path is None else Path(path)
