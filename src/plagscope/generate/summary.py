"""The summary obfuscation corpus of Miranda-Jiménez and Stamatatos."""

from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from plagscope.generate.corpus import Case, Corpus, Part, Remark, SourceText, Suspicious, spliced
from plagscope.generate.news import Article
from plagscope.generate.noise import Paragraph, chosen_places, paragraphs_of
from plagscope.generate.similarity import (
    TARGETS,
    THRESHOLD,
    DiceIndex,
    choose_targets,
    content_words,
    ranked,
)
from plagscope.generate.tagger import load_tagger
from plagscope.generate.topics import Topic, read_candidates, read_topics
from plagscope.model import PlagscopeError, Span
from plagscope.runtime.executors import map_ordered
from plagscope.runtime.progress import track

NOISY_AREAS = 2
_CHOSEN_PLACES = 3


class _Target(NamedTuple):
    topic: Topic
    host: Article
    summary: Article | None

    @property
    def models(self) -> tuple[Sequence[Article], Sequence[Article]]:
        """The originals and the summaries whose entities make the noise: in the host's language.

        A fake gets the same ones, so that its noise does not tell it from a case.
        """
        originals, summaries = (
            [one for one in articles if one.language == self.host.language]
            for articles in (self.topic.originals, self.topic.summaries)
        )
        return (originals, summaries) if originals or summaries else (self.topic.originals, ())


def summary_corpus(
    originals: Path,
    summaries: Path,
    candidates: Path,
    seed: int,
    tagger: Path | None,
    executor: Executor,
) -> Corpus:
    load_tagger(tagger)
    random = Random(seed)
    remarks: list[Remark] = []
    topics = read_topics(originals, summaries, executor, remarks)
    hosts = read_candidates(candidates, topics, executor, remarks)
    targets = _targets(topics, hosts, random, remarks)
    if not targets:
        raise PlagscopeError(
            f"No candidate reaches a Dice similarity of {THRESHOLD} with any original. "
            "Add candidates on the originals' topics."
        )
    random.shuffle(targets)

    used = list(dict.fromkeys(one for each in targets for one in chain([each.host], *each.models)))
    tagged = map_ordered(executor, partial(paragraphs_of, tagger=tagger), used, "Finding entities")
    paragraphs = dict(zip(used, tagged, strict=True))
    sources = {
        one: SourceText(f"{one.name}.txt", "\n".join(one.paragraphs), one.language, one.origin)
        for topic in topics
        for one in topic.originals
    }
    suspicious = [
        _assemble(target, paragraphs, sources, random) for target in track(targets, "Assembling")
    ]
    for target, document in zip(targets, suspicious, strict=True):
        if len(document.noisy_areas) < NOISY_AREAS:
            reason = f"has too few entities for {NOISY_AREAS} noisy areas in {document.origin}"
            remarks.append(Remark(target.topic.name, reason))
    return Corpus(Part(list(sources.values()), suspicious), remarks=sorted(remarks))


def _targets(
    topics: Sequence[Topic], hosts: Sequence[Article], random: Random, remarks: list[Remark]
) -> list[_Target]:
    index = DiceIndex([content_words(host.text, host.language) for host in hosts])
    languages = np.array([host.language for host in hosts])
    uses: Counter[int] = Counter()
    targets = []

    # Dice cannot compare two languages, so a foreign summary finds its own host. It is too
    # short to reach the threshold, and takes the best candidate in its language.
    homeless: list[list[Article]] = [[] for _ in topics]
    for topic, waiting in zip(topics, homeless, strict=True):
        for summary in topic.summaries:
            chosen = []
            if all(summary.language != original.language for original in topic.originals):
                scores = index.similarities(content_words(summary.text, summary.language))
                ranking = ranked(np.where(languages == summary.language, scores, -1), threshold=0)
                (chosen,) = choose_targets([ranking], [1], uses)
            targets += [_Target(topic, hosts[number], summary) for number in chosen]
            waiting += [] if chosen else [summary]

    rankings, wanted = [], []
    for topic, waiting in zip(topics, homeless, strict=True):
        words = (content_words(original.text, original.language) for original in topic.originals)
        rankings.append(ranked(np.max([index.similarities(some) for some in words], axis=0)))
        wanted.append(TARGETS - len(topic.summaries) + len(waiting))
    shares = choose_targets(rankings, wanted, uses)
    for topic, waiting, chosen, count in zip(topics, homeless, shares, wanted, strict=True):
        if len(chosen) < count:
            reason = f"is short of candidates: {TARGETS - count + len(chosen)} of {TARGETS}"
            remarks.append(Remark(topic.name, reason))
        remarks += [Remark(summary.origin, "found no host") for summary in waiting[len(chosen) :]]
        # Otherwise the plagiarised documents would be the most similar ones.
        random.shuffle(chosen)
        for turn, number in enumerate(chosen):
            guest = waiting[turn] if turn < len(waiting) else None
            if guest and guest.language != hosts[number].language:
                reason = f"stands out in its host: no candidate is in language {guest.language}"
                remarks.append(Remark(guest.origin, reason))
            targets.append(_Target(topic, hosts[number], guest))
    return targets


def _assemble(
    target: _Target,
    paragraphs: Mapping[Article, Sequence[Paragraph]],
    sources: Mapping[Article, SourceText],
    random: Random,
) -> Suspicious:
    topic, host, summary = target
    originals, summaries = (
        [paragraph for model in models for paragraph in paragraphs[model]]
        for models in target.models
    )
    places = chosen_places(paragraphs[host], originals, summaries)[:_CHOSEN_PLACES]
    noisy = {place.paragraph: place.noisy for place in places[:NOISY_AREAS] if place.noisy}
    pieces = [noisy.get(number, text) for number, text in enumerate(host.paragraphs)]
    own = [sources[original] for original in topic.originals]
    authors, cases = [host], []
    if summary:
        at = random.choice(places).paragraph + 1
        text, spans = spliced([*pieces[:at], summary.text, *pieces[at:]])
        span = spans.pop(at)
        cases = [
            Case(span, one, Span(0, len(one.text)), summary.language, "summary") for one in own
        ]
        authors = [topic.originals[0], host]
    else:
        text, spans = spliced(pieces)
    return Suspicious(
        text,
        host.language,
        host.origin,
        tuple(cases),
        paired_with=tuple(source.name for source in own),
        # The paper names the collections here; an origin starts with its folder's name.
        about={"authors": ", ".join(a.origin.partition("/")[0] for a in authors), "title": "news"},
        noisy_areas=tuple(spans[number] for number in sorted(noisy)),
    )
