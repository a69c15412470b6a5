"""Runs the engine's own steps on trials, and labels what they propose."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from plagscope.align.aligner import Aligned, Aligner
from plagscope.align.copies import LONG_COPY
from plagscope.align.passages import Passage
from plagscope.align.runs import shared_runs
from plagscope.check.common_wording import common_wording
from plagscope.check.shared_quotations import shared_quotations
from plagscope.check.zones import zones_of
from plagscope.engine.judging import LEAST_LOG_ODDS, LONGEST_NEAR_MISS, AlignedPair, size
from plagscope.model import Document, Span
from plagscope.text.analysis import AnalysedText, analyse
from plagscope.text.phrases import any_of
from plagscope.weigh.candidates import Candidates
from plagscope.weigh.pool import Pool
from plagscope.weigh.units import Reader
from plagscope.weigh.weigher import near_miss_candidates
from training.weighing.trials import Borrowed, Query, Trial

_BY_WORDS = 3
# Training also sees boxes that are a little surer than any that a search sends to be weighed.
_SURE_IN_TRAINING = 4.0


class Labelled(NamedTuple):
    """The candidates of one query."""

    features: np.ndarray
    real_share: np.ndarray
    """Of each candidate's words, the share that is borrowed from its source."""
    sources: np.ndarray
    kind: str
    cheats: bool


def trial_rows(trial: Trial, aligner: Aligner, readers: Sequence[Reader]) -> list[list[Labelled]]:
    """For each reader, a group of rows for each query."""
    own_part = _own_part(trial)
    texts = {n: text for n, text in enumerate(map(own_part, trial.pool)) if len(text)}
    queries = [(query, text) for query in trial.queries if len(text := own_part(query.text))]
    aligned: dict[tuple[Query, int], Aligned] = {}

    def pair(query: Query, text: AnalysedText, owner: int) -> AlignedPair:
        if (query, owner) not in aligned:
            aligned[query, owner] = aligner.align(text, texts[owner], None, least=LEAST_LOG_ODDS)
        return AlignedPair(text, texts[owner], aligned[query, owner])

    found: list[list[Labelled]] = []
    for reader in readers:
        pool = Pool({owner: reader.read(text) for owner, text in texts.items()})
        found.append([])
        for query, text in queries:
            # A cheat takes its host's place in the class.
            placed = pool.background.place(reader.read(text), min(query.skip, default=None))
            alike, parts = pool.nearest(placed, query.skip), []
            for owner in sorted({*alike, *_nearest_by_words(text, texts, query.skip)}):
                own = pair(query, text, owner)
                undecided = own.sure_and_undecided()[1]
                proposed = own.candidates(
                    undecided, reader, placed, pool, owner, alike.get(owner, ())
                )
                borrowed = query.borrowed.get(owner, ())
                parts.append(_labelled(proposed, own.text, own.source, borrowed, owner))
            found[-1].append(_joined(parts, trial.kind, bool(query.borrowed)))
            if len(texts) == 1:
                found[-1] += near_miss_rows(pair(query, text, 0), query.borrowed.get(0, ()), reader)
    return found


def near_miss_rows(pair: AlignedPair, borrowed: Borrowed, reader: Reader) -> Iterator[Labelled]:
    for passage in pair.aligned.passages if reader.encoder else ():
        if passage.log_odds < _SURE_IN_TRAINING and size(passage) <= LONGEST_NEAR_MISS:
            proposed = near_miss_candidates(pair.text, pair.source, passage, reader)
            part = _labelled(proposed, pair.text, pair.source, borrowed, 0)
            yield _joined([part], "near miss", bool(part[1].any()))


def _own_part(trial: Trial):
    if trial.kind != "class":
        return analyse
    texts, authors = [analyse(text) for text in trial.pool], [None] * len(trial.pool)
    zones = [zones_of(Document("", text)) for text in trial.pool]
    given = [*common_wording(texts, authors), shared_quotations(texts, authors, zones)]

    def own_part(text: str) -> AnalysedText:
        words = analyse(text)
        return words.without(any_of(given, words))

    return own_part


def _nearest_by_words(
    text: AnalysedText, texts: dict[int, AnalysedText], skip: frozenset[int]
) -> list[int]:
    """Stands in for retrieval: the texts with the most weight in shared pairs of words."""
    pairs, weights = text.stems[1:] * 3 + text.stems[:-1], text.weights[1:] * text.weights[:-1]

    def shared(owner: int) -> float:
        stems = texts[owner].stems
        return weights[np.isin(pairs, stems[1:] * 3 + stems[:-1])].sum() / len(stems) ** 0.5

    return sorted(texts.keys() - skip, key=shared, reverse=True)[:_BY_WORDS]


def _labelled(
    proposed: Candidates, text: AnalysedText, source: AnalysedText, borrowed: Borrowed, owner: int
) -> tuple[np.ndarray, ...]:
    truth = text.mask_of(span for span, _ in borrowed)
    shares = np.zeros(len(proposed.passages))
    for number, passage in enumerate(proposed.passages):
        theirs = source.span(passage.source_first, passage.source_last)
        met = text.mask_of(span for span, of in borrowed if Span.overlap(of, theirs))
        if met[passage.words].any():
            shares[number] = truth[passage.words].mean()
        elif truth[passage.words].any() or _is_copied(text, source, passage):
            shares[number] = np.nan
    return proposed.rows, shares, np.full(len(shares), owner)


def _is_copied(text: AnalysedText, source: AnalysedText, passage: Passage) -> bool:
    """The corpora leave real copying unmarked here and there."""
    runs = shared_runs(text.words[passage.words], source.words[passage.source_words])
    return (runs[:, 1] - runs[:, 0]).max(initial=0) >= LONG_COPY


def _joined(parts: list[tuple[np.ndarray, ...]], kind: str, cheats: bool) -> Labelled:
    return Labelled(*(np.concatenate(column) for column in zip(*parts, strict=True)), kind, cheats)
