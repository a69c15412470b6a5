"""The figures by which a style detector is judged."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Protocol

from plagscope.model import Span
from plagscope.pan.annotations import Annotation
from plagscope.pan.files import files_below, read_annotations, read_text
from plagscope.pan.measures import score
from training.corpora import corpus
from training.style.splicing import Sample

_CASE_LENGTHS = (0, 500, 1000, 3000, 10_000, 1_000_000)


class WithCases(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def cases(self) -> tuple[Span, ...]: ...


def intrinsic_corpus() -> Iterator[Sample]:
    folder = corpus("pan09-intrinsic")
    cases = read_annotations(folder / "truth")
    for path in files_below(folder / "susp", ".txt"):
        spans = tuple(case.span for case in cases if case.document == path.name)
        yield Sample(path.name, read_text(path), spans)


def summary(samples: Sequence[WithCases], detections: Sequence[Sequence[Span]]) -> str:
    pairs = list(zip(samples, detections, strict=True))
    scores = score(*_annotations(samples, detections))
    clean = [bool(found) for sample, found in pairs if not sample.cases]
    wrong = [
        not any(span.overlap(case) for case in sample.cases)
        for sample, found in pairs
        for span in found
    ]
    return (
        f"plagdet {scores.plagdet:.3f}  precision {scores.precision:.3f}  "
        f"recall {scores.recall:.3f}  granularity {scores.granularity:.2f}  "
        f"clean flagged {sum(clean)}/{len(clean)}  wrong flags {sum(wrong)}/{len(wrong)}"
    )


def by_case_length(
    samples: Sequence[WithCases], detections: Sequence[Sequence[Span]]
) -> Iterator[str]:
    """Recall goes by the length of the case, and precision by the length of the detection."""
    cases, found = _annotations(samples, detections)
    for low, high in pairwise(_CASE_LENGTHS):
        these_cases = [case for case in cases if low <= case.span.length < high]
        these_found = [flag for flag in found if low <= flag.span.length < high]
        yield (
            f"from {low:>5} characters: recall {score(these_cases, found).recall:.3f} "
            f"of {len(these_cases):>3} cases, precision {score(cases, these_found).precision:.3f} "
            f"of {len(these_found):>4} flags"
        )


def _annotations(
    samples: Sequence[WithCases], detections: Sequence[Sequence[Span]]
) -> tuple[list[Annotation], list[Annotation]]:
    return (
        [Annotation(sample.name, span) for sample in samples for span in sample.cases],
        [
            Annotation(sample.name, span)
            for sample, found in zip(samples, detections, strict=True)
            for span in found
        ],
    )
