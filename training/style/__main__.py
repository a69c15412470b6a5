"""Train the style models: python -m training.style [passages] [essays] [voices]

Each part builds on those before it. Nothing is fitted on pan09-intrinsic, on short-answers, on the
planted cases of the classes or on the held-out texts that benchmarks.intrinsic splices.
"""

import argparse
import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from itertools import chain, combinations
from pathlib import Path

from plagscope.model import Span
from plagscope.runtime.threads import single_threaded
from plagscope.style import detector
from plagscope.style.background import UsualHabits
from plagscope.style.flags import Thresholds
from plagscope.style.usage import MODELS, Usage
from training.style import background, essay, quality, stages, texts, usage, voice
from training.style.probe import PROBES
from training.style.splicing import Splicer
from training.style.stages import Proposed

_FOLDS = 4
_ESSAY_WORDS = 2500


def main() -> None:
    parts = {part.__name__: part for part in (passages, essays, voices)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), metavar="PART")
    for name in parser.parse_args().parts:
        if name not in parts:
            parser.error(f"choose from {', '.join(parts)}")
        # The order of a sum, and so its rounding, depends on the number of threads.
        with single_threaded():
            parts[name](MODELS)
            PROBES[name].record()


def essays(out: Path) -> None:
    sets = texts.dealt()
    usage.fit(sets.background).save(out / "usage.npz")
    essay.fit(sets, detector.load(out).proposer, Usage.load(out / "usage.npz"), out)


def voices(out: Path) -> None:
    calibration = asdict(voice.fit(voice.cohorts()))
    (out / "voice.json").write_text(json.dumps(calibration, indent=1) + "\n")


def passages(out: Path) -> None:
    sets = texts.dealt()
    print({name: len(members) for name, members in vars(sets).items()}, "texts", flush=True)
    # The forests must learn from the rounded numbers that ship.
    background.fit(sets.background).save(out / "background.npz")
    splicer = Splicer(sets.first_stage, seed=1)
    proposer = stages.fit_proposer(
        chain(splicer.books(1200, clean=0.05), splicer.essays(3000, clean=0.1)),
        UsualHabits.load(out / "background.npz"),
    )
    splicer = Splicer(sets.second_stage, seed=2)
    samples = [
        stages.proposed(sample, proposer)
        for sample in chain(splicer.books(1600, clean=0.4), splicer.essays(4000, clean=0.4))
    ]
    thresholds = cross_validate(samples)
    selector = stages.fit_selector(samples)
    proposer.inside.save(out / "inside.npz")
    proposer.edge.save(out / "edge.npz")
    selector.save(out / "selector.npz")
    thresholds.save(out / "thresholds.json")

    unseen = [stages.proposed(sample, proposer) for sample in quality.intrinsic_corpus()]
    found = [one.detections(one.scores(selector), thresholds.at(one.words)) for one in unseen]
    print("pan09-intrinsic, never fitted on:", quality.summary(unseen, found))
    print(*quality.by_case_length(unseen, found), sep="\n")


def cross_validate(samples: Sequence[Proposed]) -> Thresholds:
    """Print figures by folds of hosts, each with thresholds chosen inside the other folds."""
    folds = [zlib.crc32(sample.name.partition("#")[0].encode()) % _FOLDS for sample in samples]
    left_out = [frozenset(group) for size in (1, 2) for group in combinations(range(_FOLDS), size)]
    selectors = {
        group: stages.fit_selector(
            [sample for sample, fold in zip(samples, folds, strict=True) if fold not in group]
        )
        for group in left_out
    }

    def thresholds_without(*excluded: int) -> Thresholds:
        kept = [pair for pair in zip(samples, folds, strict=True) if pair[1] not in excluded]
        scores = [sample.scores(selectors[frozenset([fold, *excluded])]) for sample, fold in kept]
        return stages.fit_thresholds([sample for sample, _ in kept], scores)

    inner = [thresholds_without(fold) for fold in range(_FOLDS)]
    found: list[list[Span]] = [
        sample.detections(sample.scores(selectors[frozenset([fold])]), inner[fold].at(sample.words))
        for sample, fold in zip(samples, folds, strict=True)
    ]
    for label, is_essay in (("essays", True), ("longer texts", False)):
        members = [n for n, one in enumerate(samples) if (one.words < _ESSAY_WORDS) == is_essay]
        figures = quality.summary([samples[n] for n in members], [found[n] for n in members])
        print(f"spliced {label}, cross-validated: {figures}", flush=True)
    return thresholds_without()


if __name__ == "__main__":
    main()
