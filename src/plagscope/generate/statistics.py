"""A page that plots the distributions by which the PAN 2009 overview describes its corpus."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import pairwise

from plagscope.generate.corpus import Corpus, Suspicious

_WORD_BOUNDS = (0, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000)
_PERCENT_BOUNDS = tuple(range(0, 100, 10))
_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Corpus statistics</title>
<style>
body { font: 15px/1.4 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem }
table { width: 100%; table-layout: fixed }
th { font-weight: normal; text-align: left; width: 11rem }
th + td { text-align: right; width: 4rem; padding-right: .5rem }
td div { background: #3a6ea5; height: 1em; print-color-adjust: exact }
h2 { font-size: 1.1rem; margin: 1.6rem 0 .3rem }
</style>
<h1>Corpus statistics</h1>
"""


def distributions(corpus: Corpus) -> dict[str, Mapping[str, int]]:
    external, intrinsic = corpus.external, corpus.intrinsic
    suspicious = [*external.suspicious, *intrinsic.suspicious]
    cases = [(document, case) for document in suspicious for case in document.cases]
    texts = [source.text for source in external.sources] + [one.text for one in suspicious]
    plagiarised = [document for document in suspicious if document.cases]
    languages = Counter(f"{case.source.language} to {case.language}" for _, case in cases)
    return {
        "Intrinsic / external ratio (suspicious documents)": {
            "external": len(external.suspicious),
            "intrinsic": len(intrinsic.suspicious),
        },
        "Suspicious / source ratio (external part)": {
            "suspicious": len(external.suspicious),
            "source": len(external.sources),
        },
        "Document length (words)": _histogram((len(text.split()) for text in texts), _WORD_BOUNDS),
        "Case length (words)": _histogram(
            (len(document.text[slice(*case.span)].split()) for document, case in cases),
            _WORD_BOUNDS,
        ),
        "Fraction of plagiarism per document (%)": {
            "none": len(suspicious) - len(plagiarised),
            **_histogram(map(_percent_plagiarised, plagiarised), _PERCENT_BOUNDS),
        },
        "Linguality (cases)": dict(sorted(languages.items())),
        "Obfuscation (cases)": dict(sorted(Counter(case.obfuscation for _, case in cases).items())),
    }


def statistics_page(corpus: Corpus) -> str:
    parts = [_HEAD]
    for title, counts in distributions(corpus).items():
        most = max([1, *counts.values()])
        parts.append(f"<h2>{title}</h2>\n<table>")
        parts += [
            f"<tr><th>{escape(label)}<td>{count}<td><div style='width:{count / most:.1%}'></div>"
            for label, count in counts.items()
        ]
        parts.append("</table>")
    if corpus.remarks:
        parts.append("<h2>Inputs skipped or short</h2>\n<ul>")
        parts += [f"<li>{escape(one.name)}: {escape(one.reason)}" for one in corpus.remarks]
        parts.append("</ul>")
    return "\n".join([*parts, ""])


def _percent_plagiarised(document: Suspicious) -> float:
    spans = {case.span for case in document.cases}
    return 100 * sum(span.length for span in spans) / len(document.text)


def _histogram(values: Iterable[float], bounds: Sequence[int]) -> dict[str, int]:
    counts = Counter(bisect_right(bounds, value) - 1 for value in values)
    labels = [f"{low:,} to {high:,}" for low, high in pairwise(bounds)]
    labels.append(f"{bounds[-1]:,} or more")
    filled = range(min(counts, default=0), max(counts, default=-1) + 1)
    return {labels[number]: counts[number] for number in filled}
