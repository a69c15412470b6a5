"""Examples of what the corpora lack, each made from one example and kept in its fold."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np

from plagscope.align.aligner import fits_one_grid
from plagscope.align.grid import Boxes
from plagscope.model import Span
from plagscope.pan.annotations import Annotation
from plagscope.text.analysis import AnalysedText, analyse
from training.alignment.examples import Example

_REWORDED = ("human-paraphrase", "heavy-paraphrase-de", "llama2")


def cropped(example: Example, random: Random) -> Example:
    """Short texts: an answer that is all or mostly one case, or two honest ones."""
    boxes = example.boxes()
    boxes = boxes if len(boxes) else _most_alike(example)
    first, last, source_first, source_last = random.choice(boxes.tolist())

    def margin() -> int:
        return random.choice((0, 0, 20, 60, 200))

    return replace(
        example,
        text=example.text.part(first - margin(), last + margin()),
        source=example.source.part(source_first - margin(), source_last + margin()),
    )


def _most_alike(example: Example) -> Boxes:
    """The stretches of 100 and 200 words that share most: the hardest honest pair."""
    text, source = example.text, example.source
    _, stems = np.unique(np.concatenate([text.stems, source.stems]), return_inverse=True)
    bags = []
    for side, ids, size in ((text, stems[: len(text)], 100), (source, stems[len(text) :], 200)):
        bag = np.zeros((len(side) // 50 + 1, stems.max() + 1), np.float32)
        for row, first in zip(bag, range(0, len(side), 50), strict=False):
            row[ids[first : first + size]] = side.weights[first : first + size]
        bags.append(bag)
    first, start = 50 * np.array(divmod((bags[0] @ bags[1].T).argmax(), len(bags[1])))
    return np.array([[first, first + 100, start, start + 200]])


def _sentences(text: AnalysedText) -> list[str]:
    starts = [*text.starts[text.sentence_bounds[:-1]].tolist(), len(text.text)]
    return [text.text[start:end] for start, end in pairwise(starts)]


def with_one_sentence(clean: Example, random: Random) -> Iterator[Example]:
    """One sentence of the source, now and then with a few words changed, in an honest text."""
    theirs, ours = _sentences(clean.source), _sentences(clean.text)
    usable = [n for n, sentence in enumerate(theirs) if 11 <= len(sentence.split()) <= 45]
    if not usable:
        return
    chosen = random.choice(usable)
    words = theirs[chosen].split()
    if len(words) > 16 and random.random() < 0.5:
        for _ in range(random.randint(1, len(words) // 6)):
            place = random.randrange(1, len(words) - 1)
            words[place : place + 1] = random.sample(clean.text.text.split(), random.randint(0, 1))
    ours = ours[: random.choice((6, 15, len(ours)))]
    place = random.randrange(len(ours))
    before, copy = "".join(ours[:place]), " ".join(words)
    start = int(clean.source.starts[clean.source.sentence_bounds[chosen]])
    case = Annotation(
        clean.name,
        Span(len(before), len(before) + len(copy)),
        clean.source_name,
        Span(start, start + len(theirs[chosen].rstrip())),
        "sentence",
    )
    yield replace(clean, text=analyse(f"{before}{copy} {''.join(ours[place:])}"), cases=(case,))


def loosened(example: Example, random: Random) -> Iterator[Example]:
    """A rewording with words and sentences left out, one moved, and unrelated ones added."""
    case, whole = example.cases[0], example.text.text
    before, after = whole[: case.span.start], whole[case.span.end :]
    sentences = _sentences(analyse(whole[slice(*case.span)]))
    own = _sentences(analyse(before + after))
    if len(sentences) < 5 or not own:
        return
    share = random.uniform(0.4, 0.9)
    middle = [sentence for sentence in sentences[1:-1] if random.random() < share]
    for _ in range(random.randint(0, 1 + len(middle) // 2)):
        added = own.pop(random.randrange(len(own))) if len(own) > 1 else ""
        before, after = before.replace(added, ""), after.replace(added, "")
        middle.insert(random.randint(0, len(middle)), added)
    if len(middle) > 2 and random.random() < 0.4:
        middle.insert(random.randrange(len(middle)), middle.pop(random.randrange(len(middle))))
    words = " ".join([sentences[0], *middle, sentences[-1]]).split()
    lost = random.uniform(0, 0.3)
    passage = " ".join(w for w in words if not w.isalpha() or random.random() > lost)
    moved = replace(case, span=Span(len(before), len(before) + len(passage)))
    loose = replace(example, text=analyse(f"{before}{passage} {after}"), cases=(moved,))
    yield cropped(loose, random) if random.random() < 0.7 else loose


def with_longer_source(summary: Example, others: Sequence[Example], random: Random) -> Example:
    """A summary of one stretch of a source, so that a source's ends are no clue."""
    before, after = (other.source.text + "\n" for other in random.sample(others, 2))
    before, after = random.choice(((before, after), (before, ""), ("", after)))
    cases = tuple(
        replace(case, source_span=Span(*(offset + len(before) for offset in case.source_span)))
        for case in summary.cases
    )
    return replace(summary, source=analyse(f"{before}{summary.source.text}\n{after}"), cases=cases)


def with_shorter_source(summary: Example, random: Random) -> Example:
    """A loose retelling: the summary alone, against the opening of its article."""
    first, last, _, _ = summary.boxes()[0]
    source = summary.source.part(0, max(random.randint(200, 500), len(summary.source) // 3))
    return replace(summary, text=summary.text.part(first + 1, last - 1), source=source)


def reversed_roles(example: Example) -> Example:
    cases = tuple(replace(c, span=c.source_span, source_span=c.span) for c in example.cases)
    return replace(example, text=example.source, source=example.text, cases=cases)


def variations(examples: Sequence[Example], share: float, plant: bool = True) -> Iterator[Example]:
    random = Random(1)
    summaries = [e for e in examples if e.cases and e.cases[0].kind == "summary"]
    for example in examples:
        if not fits_one_grid(len(example.text), len(example.source)):
            continue
        if random.random() < (share if example.cases else 6 * share):
            yield cropped(example, random)
        if plant and not example.cases and random.random() < 2 * share:
            yield from with_one_sentence(example, random)
        if plant and len(example.cases) == 1 and example.cases[0].kind in _REWORDED:
            yield from loosened(example, random)
    for summary in summaries:
        same_fold = [other for other in summaries if other.fold == summary.fold]
        if random.random() < 0.5:
            yield with_longer_source(summary, same_fold, random)
        yield from (with_shorter_source(summary, random) for _ in range(2))
