"""The summary generator's input: originals with their summaries, and candidates."""

import re
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from plagscope.generate.corpus import Remark
from plagscope.generate.news import Article, read_article
from plagscope.generate.overlaps import Runs
from plagscope.generate.prose import Prose
from plagscope.model import PlagscopeError
from plagscope.pan.files import files_below
from plagscope.runtime.executors import map_ordered

ORIGINAL_WORDS = 400
CANDIDATE_WORDS = 600
MOST_SUMMARIES = 2
# News shares long titles and names, so only a run of this length is taken for a copy.
_COPIED_WORDS = 20
_SUMMARY_NAME = re.compile(r"(.+)\.(\w+)")


@dataclass(frozen=True)
class Topic:
    """One original, or several that were summarised together."""

    originals: tuple[Article, ...]
    summaries: list[Article] = field(default_factory=list)

    @property
    def name(self) -> str:
        return " + ".join(original.origin for original in self.originals)


def read_topics(
    originals: Path, summaries: Path, executor: Executor, remarks: list[Remark]
) -> list[Topic]:
    by_name: dict[str, Article] = {}
    for original in _read(originals, ORIGINAL_WORDS, executor, remarks):
        if original.name in by_name:
            other = by_name[original.name].origin
            raise PlagscopeError(f"{other} and {original.origin} share a name. Rename one.")
        by_name[original.name] = original
    grouped: dict[tuple[str, ...], Topic] = {
        (name,): Topic((one,)) for name, one in by_name.items()
    }
    # Shorter names first, so that K = 2 comes before K = 10.
    found = sorted(_read(summaries, 1, executor, remarks), key=lambda summary: len(summary.name))
    for summary in found:
        named = _SUMMARY_NAME.fullmatch(summary.name)
        subject = named[1] if named else ""
        names = (subject,) if subject in by_name else tuple(sorted(set(subject.split("+"))))
        if not all(name in by_name for name in names):
            remarks.append(Remark(summary.origin, "is not NAME.K.txt for any usable original NAME"))
            continue
        topic = grouped.setdefault(names, Topic(tuple(by_name[name] for name in names)))
        if len(topic.summaries) < MOST_SUMMARIES:
            topic.summaries.append(summary)
        else:
            remarks.append(Remark(summary.origin, f"comes after the first {MOST_SUMMARIES}"))
    if not any(topic.summaries for topic in grouped.values()):
        raise PlagscopeError(
            f"No summary in {summaries} belongs to a usable original. Name the summaries of "
            "NAME.txt NAME.1.txt and NAME.2.txt, and check the arguments' order."
        )
    return list(grouped.values())


def read_candidates(
    folder: Path, topics: Sequence[Topic], executor: Executor, remarks: list[Remark]
) -> list[Article]:
    """Those that copy nothing from an original, since the truth would not list it."""
    runs = Runs({article.text for topic in topics for article in topic.originals}, _COPIED_WORDS)
    candidates = []
    for candidate in _read(folder, CANDIDATE_WORDS, executor, remarks):
        if runs.sentences_sharing(Prose.of([candidate.text])).any():
            reason = f"shares {_COPIED_WORDS} or more words in a row with an original"
            remarks.append(Remark(candidate.origin, reason))
        else:
            candidates.append(candidate)
    if not candidates:
        raise PlagscopeError(f"Every candidate in {folder} copies an original. Use other news.")
    return candidates


def _read(folder: Path, words: int, executor: Executor, remarks: list[Remark]) -> list[Article]:
    folder = folder.resolve()
    read = partial(read_article, root=folder, fewest_words=words)
    results = list(map_ordered(executor, read, files_below(folder), f"Reading {folder.name}"))
    skipped = [result for result in results if isinstance(result, Remark)]
    if len(skipped) == len(results):
        cause = f" ({skipped[0].name} {skipped[0].reason})" if skipped else ""
        raise PlagscopeError(f"{folder} holds no usable text{cause}. Check the arguments' order.")
    remarks += skipped
    return [result for result in results if isinstance(result, Article)]
