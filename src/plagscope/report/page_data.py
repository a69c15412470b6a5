"""What the page needs to know. Each submission's text stands once, and no source stands whole."""

from typing import Any, Literal

from plagscope.model import DocumentReport, Match, OtherSource, Report, Unreadable
from plagscope.model.document import covered
from plagscope.model.report import EXCLUSIONS
from plagscope.report import wording
from plagscope.report.records import style_record

Mode = Literal["check", "style"]

MAX_OTHER_SOURCES = 12
MAX_PAIRS = 1000
MAX_MARKED_DISGUISES = 5000
# A three-line summary can match a whole book. Of a source's side that is longer than both
# limits, the page holds the beginning and the end.
PASSAGE_CHARACTERS = 4000
PASSAGE_TIMES_MATCH = 3


def page_data(report: Report, mode: Mode) -> dict[str, Any]:
    sources = _Sources(report)
    submissions = [_submission(document, sources) for document in report.documents]
    compared = report.compared_with
    return {
        "mode": mode,
        "signature": report.signature,
        "scope": wording.comparison(compared) if mode == "check" else wording.NO_SOURCE_CHECK,
        "peers": compared.peers,
        "folder": wording.shared_folder(report),
        "boilerplate": wording.FOLDER_BOILERPLATE,
        "exclusions": EXCLUSIONS,
        "submissions": submissions,
        "sources": sources.records,
        "groups": [[sources.submissions[name] for name in group.names] for group in report.groups],
        "pairs": [
            [*(sources.submissions[name] for name in pair.names), pair.characters]
            for pair in report.pairs[:MAX_PAIRS]
        ],
        "unreadable": [_unreadable(file) for file in report.unreadable],
        "unreadableSources": [_unreadable(file) for file in compared.unreadable],
        "sourceGaps": compared.unchecked,
    }


class _Sources:
    """Numbers each source the first time that a match names it."""

    def __init__(self, report: Report) -> None:
        self.submissions = {document.name: n for n, document in enumerate(report.documents)}
        self.records: list[dict[str, Any]] = []
        self._numbers: dict[tuple[str, str, str | None], int] = {}

    def number(self, holder: Match | OtherSource) -> int:
        key = holder.source, holder.origin, holder.label
        if key not in self._numbers:
            self._numbers[key] = len(self.records)
            self.records.append(
                {
                    "name": holder.source,
                    "origin": holder.origin,
                    "label": holder.label,
                    "submission": self.submission(holder),
                }
            )
        return self._numbers[key]

    def submission(self, holder: Match | OtherSource) -> int | None:
        return self.submissions.get(holder.source) if holder.origin == "peer" else None


def _submission(item: DocumentReport, sources: _Sources) -> dict[str, Any]:
    document = item.document
    return {
        "name": document.name,
        "author": document.author,
        "text": document.text,
        "characters": len(document.text),
        "apart": sum(span.length for span in item.set_apart),
        "words": wording.word_count(document.text),
        "pageStarts": document.page_starts,
        "unchecked": item.unchecked,
        "warnings": document.warnings,
        "disguises": [
            {
                "kind": found.kind,
                "count": len(found.spans),
                "spans": found.spans[:MAX_MARKED_DISGUISES],
            }
            for found in item.disguises
        ],
        "style": style_record(item.style),
        "matches": [
            _match(match, sources) | {"apart": covered(match.span, item.set_apart)}
            for match in item.matches
        ],
    }


def _match(match: Match, sources: _Sources) -> dict[str, Any]:
    record = {
        "source": sources.number(match),
        "start": match.start,
        "end": match.end,
        "kind": match.kind,
        "excluded": match.excluded,
        "credit": match.credit,
        "section": match.section,
        "notes": match.notes,
        "page": match.page,
        "sourcePage": match.source_page,
        "alsoIn": [sources.number(other) for other in match.also_in[:MAX_OTHER_SOURCES]],
        "alsoInCount": len(match.also_in),
    }
    if sources.submission(match) is not None:
        return record | {"peerSpan": (match.source_start, match.source_end)}
    passage = match.source_text
    limit = max(PASSAGE_CHARACTERS, PASSAGE_TIMES_MATCH * match.span.length)
    if len(passage) <= limit:
        return record | {"passage": passage}
    half = limit // 2
    shortened = f"{passage[:half]} […] {passage[-half:]}"
    return record | {"passage": shortened, "omitted": len(passage) - 2 * half}


def _unreadable(file: Unreadable) -> dict[str, str]:
    return {"name": file.name, "why": wording.explanation(file)}
