"""Trials and near misses from the pair corpora, which hold what essays do not."""

from collections.abc import Iterator
from random import Random

from plagscope.align.aligner import fits_one_grid
from plagscope.model import Span
from plagscope.weigh.candidates import Occasion
from plagscope.weigh.units import Meanings
from training.alignment.examples import Example, pair_examples
from training.alignment.honest import same_subject
from training.alignment.variations import cropped, loosened
from training.folds import PARAPHRASE_CORPORA
from training.weighing.trials import Borrowed, Query, Trial

# How many pairs of each corpus are cut down to an essay's length and read whole.
READ_WHOLE = {"pan13": 600, "human-paraphrase": 350, "llm-paraphrase": 120, "heavy-paraphrase": 150}
GERMAN = "heavy-paraphrase"
_MOST_WORDS = 1300


def meanings_of(name: str) -> Meanings:
    return Meanings.MULTILINGUAL_ENCODER if name == GERMAN else Meanings.ENGLISH_ENCODER


def usable_examples(name: str) -> list[Example]:
    examples = pair_examples(name)
    # The web pages of `pan13` that are most alike have often copied each other.
    examples += same_subject(examples, 25) if name in PARAPHRASE_CORPORA else ()
    return [e for e in examples if fits_one_grid(len(e.text), len(e.source))]


def borrowed_in(example: Example) -> Borrowed:
    return tuple((case.span, case.source_span) for case in example.cases)


def pair_trials(name: str, examples: list[Example]) -> Iterator[Trial]:
    random = Random(name)
    chosen = random.sample(examples, READ_WHOLE[name])
    if name in PARAPHRASE_CORPORA:
        chosen += [loose for e in chosen if len(e.cases) == 1 for loose in loosened(e, random)]
    for example in chosen:
        short = cropped(example, random)
        if len(short.text) + len(short.source) <= _MOST_WORDS:
            ours, theirs = (side.span(0, len(side)) for side in (short.text, short.source))
            borrowed = tuple(
                (_within(span, ours), _within(of, theirs)) for span, of in borrowed_in(example)
            )
            query = Query(short.text.text[slice(*ours)], {0: borrowed} if borrowed else {})
            pool = [short.source.text[slice(*theirs)]]
            yield Trial(name, example.fold, Occasion.SOURCE, meanings_of(name), pool, [query])


def _within(span: Span, part: Span) -> Span:
    return Span(*(min(max(offset - part.start, 0), part.length) for offset in span))
