"""Artificial plagiarism after PAN-PC-09: passages of some books, obfuscated, put into others."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random

from plagscope.generate import obfuscators
from plagscope.generate.books import BookPart, read_book, read_translations
from plagscope.generate.corpus import Case, Corpus, Part, Remark, Suspicious, spliced
from plagscope.generate.overlaps import Runs
from plagscope.generate.passages import Donor, TakenPassage, draw_passage
from plagscope.generate.prose import Prose
from plagscope.generate.settings import Obfuscation, Settings, draw_length, parse_mix
from plagscope.generate.tagger import from_extra, load_tagger
from plagscope.generate.wordnet import load_wordnet
from plagscope.model import PlagscopeError
from plagscope.pan.files import files_below
from plagscope.runtime.executors import map_ordered
from plagscope.runtime.progress import track

# A host that loses more than this to overlaps is probably another edition of a source.
_MOST_REMOVED = 0.3
_VERBATIM = Obfuscation("none")
_TRANSLATION = Obfuscation("translation")

Book = Sequence[BookPart]


@dataclass(frozen=True)
class Tools:
    """Where the tagger and WordNet are, if not in their usual places."""

    tagger: Path | None = None
    wordnet: Path | None = None

    def obfuscate(self, task: tuple[str, Obfuscation, int]) -> str:
        text, (method, strength, _), seed = task
        if method == "random":
            return obfuscators.random_operations(text, strength, seed)
        if method == "pos":
            return obfuscators.shuffle_by_tag(text, strength, seed, load_tagger(self.tagger))
        if method == "semantic":
            tagger, wordnet = load_tagger(self.tagger), load_wordnet(self.wordnet)
            return obfuscators.vary_words(text, strength, seed, tagger, wordnet)
        return text

    def require(self, methods: set[str]) -> None:
        if "semantic" in methods:
            load_wordnet(self.wordnet)
            from_extra("lemminflect")
        if methods & {"semantic", "pos"}:
            load_tagger(self.tagger)


@dataclass(frozen=True)
class _Plan:
    origin: str
    host: Prose
    passages: Sequence[tuple[TakenPassage, Obfuscation]]


def artificial_corpus(
    folder: Path,
    translations: Path | None,
    settings: Settings,
    seed: int,
    tools: Tools,
    executor: Executor,
) -> Corpus:
    paths = files_below(folder)
    if settings.intrinsic_share < 1:
        tools.require(settings.methods())
    foreign, remarks = (
        read_translations(translations, settings.language) if translations else ([], [])
    )
    random = Random(seed)
    random.shuffle(paths)
    books: list[Book] = []
    read = partial(read_book, root=folder, settings=settings, seed=seed)
    for book in map_ordered(executor, read, paths, "Reading"):
        if isinstance(book, Remark):
            remarks.append(book)
        else:
            books.append(book)
        if len(books) == settings.max_books:
            break

    cut = _intrinsic_books(len(books), settings, remarks)
    builder = _Builder(settings, random, tools, executor, remarks)
    external = builder.part(books[cut:], parse_mix(settings.mix), foreign)
    # An obfuscator's broken grammar would be a far stronger clue than another author's voice.
    intrinsic = builder.part(books[:cut], [_VERBATIM], [])
    return Corpus(external, intrinsic, sorted(remarks))


def _intrinsic_books(books: int, settings: Settings, remarks: Sequence[Remark]) -> int:
    """Each part needs a host and a source."""
    share = settings.intrinsic_share
    needed = 4 if 0 < share < 1 else 2
    if books < needed:
        cause = f" For instance, {remarks[0].name} {remarks[0].reason}." if remarks else ""
        raise PlagscopeError(
            f"Only {books} books are usable, and {needed} are needed.{cause} Add .txt books, "
            "lower --document-words, or make one part only with --intrinsic-share 0."
        )
    return min(max(round(share * books), 2), books - 2) if needed == 4 else round(share * books)


@dataclass(frozen=True)
class _Builder:
    settings: Settings
    random: Random
    tools: Tools
    executor: Executor
    remarks: list[Remark]

    def part(
        self, books: Sequence[Book], mix: Sequence[Obfuscation], foreign: Sequence[BookPart]
    ) -> Part:
        """A book is on one side only, so no case is in its host's own voice or words."""
        if not books:
            return Part()
        excerpts = [*chain.from_iterable(books[::2]), *foreign]
        self.random.shuffle(excerpts)
        texts = [excerpt.wording.text for excerpt in excerpts]
        runs = Runs(track(texts, "Indexing sources"), self.settings.overlap_words)
        donors = [
            Donor.of(f"source-document{number:05}.txt", excerpt, runs)
            for number, excerpt in enumerate(track(excerpts, "Finding repeats"), start=1)
        ]
        native = [donor for donor in donors if donor.source.language == self.settings.language]
        translated = [donor for donor in donors if donor.source.language != self.settings.language]

        hosts = list(self._hosts(list(chain.from_iterable(books[1::2])), runs))
        if not hosts:
            raise PlagscopeError("The books are copies of each other. Add books with other text.")
        clean = int(self.settings.clean_share * len(hosts))
        self.random.shuffle(hosts)
        plans = [_Plan(origin, host, ()) for origin, host in hosts[:clean]]
        plans += [self._plan(*host, native, translated, mix) for host in hosts[clean:]]
        self.random.shuffle(plans)

        tasks = [
            (passage.wording, obfuscation, self.random.getrandbits(64))
            for plan in plans
            for passage, obfuscation in plan.passages
        ]
        wordings = map_ordered(self.executor, self.tools.obfuscate, tasks, "Obfuscating")
        suspicious = [self._assemble(plan, wordings, donors) for plan in plans]
        return Part([donor.source for donor in donors], suspicious)

    def _hosts(self, excerpts: Sequence[BookPart], runs: Runs) -> Iterator[tuple[str, Prose]]:
        for excerpt in track(excerpts, "Removing overlaps"):
            host = runs.removed_from(excerpt.prose)
            if host.words < (1 - _MOST_REMOVED) * excerpt.prose.words or len(host) < 2:
                self.remarks.append(Remark(excerpt.origin, "shares too much text with a source"))
            else:
                yield excerpt.origin, host

    def _plan(
        self,
        origin: str,
        host: Prose,
        native: Sequence[Donor],
        translated: Sequence[Donor],
        mix: Sequence[Obfuscation],
    ) -> _Plan:
        random, (shortest, longest) = self.random, self.settings.case_words
        budget = random.uniform(*self.settings.plagiarised_share) * host.words
        # Cases displace host text, so that a document's length says nothing about it.
        places = host.reach(0, host.words - budget) - 1
        passages: list[TakenPassage] = []
        obfuscations = []
        while not passages or (budget >= shortest and len(passages) < places):
            (obfuscation,) = random.choices(mix, [choice.weight for choice in mix])
            if translated and random.random() < self.settings.translated_share:
                obfuscation = _TRANSLATION
            most = min(longest, budget)
            words = max(shortest, min(draw_length(random, shortest, longest), 0.9 * most))
            donors = translated if obfuscation is _TRANSLATION else native
            passage = draw_passage(random, donors, words, (shortest, most), passages)
            if passage is None:
                reason = "got less plagiarism than drawn: the sources ran short of passages"
                self.remarks.append(Remark(origin, reason))
                break
            passages.append(passage)
            obfuscations.append(obfuscation)
            budget -= passage.words
        kept = host.reach(0, host.words - sum(passage.words for passage in passages))
        host = Prose.of(host.sentences(0, max(kept, len(passages) + 1)))
        return _Plan(origin, host, list(zip(passages, obfuscations, strict=True)))

    def _assemble(
        self, plan: _Plan, wordings: Iterator[str], donors: Sequence[Donor]
    ) -> Suspicious:
        host, language = plan.host, self.settings.language
        places = sorted(self.random.sample(range(1, len(host)), len(plan.passages)))
        pieces = []
        for first, last in zip([0, *places], [*places, len(host)], strict=True):
            pieces += [next(wordings)] if first else []
            pieces.append(host.slice(first, last))
        text, spans = spliced(pieces)
        cases = tuple(
            Case(span, taken.source, taken.source_span, language, how.label, how.strength or None)
            for span, (taken, how) in zip(spans[1::2], plan.passages, strict=True)
        )
        sources = [case.source for case in cases] or [self.random.choice(donors).source]
        paired_with = tuple(sorted({source.name for source in sources}))
        return Suspicious(text, language, plan.origin, cases, paired_with, {"title": plan.origin})
