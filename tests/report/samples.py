"""Hand-made reports. The students and their texts are made up."""

import math
import random
import re
from dataclasses import replace

from plagscope.model import (
    Disguise,
    Document,
    DocumentReport,
    Link,
    Match,
    OtherSource,
    Report,
    SourceInfo,
    Span,
    StylePassage,
    StyleProfile,
    Unreadable,
)
from plagscope.model.excerpt import Excerpt
from plagscope.model.ids import id_of, submission_ids

PROMPT = "Explain how canals changed the towns along them, in no more than 1,000 words."
OWN = (
    "My grandmother lived beside a lock, and I grew up thinking that every town had one. "
    "Only later did I wonder who had paid for it, and what they had hoped to carry. This essay "
    "argues that the answer was nearly always coal, and that the rest followed from its price."
)
COPIED = (
    "A single horse could draw thirty tons on still water, while on a turnpike road it managed "
    "barely two. The price of coal fell by half within a year, and workshops gathered at the wharf."
)
ORIGINAL = (
    "One horse could draw thirty tons on still water, whereas on a turnpike road it managed "
    "barely two. The price of coal fell by half within a year, and foundries gathered at the wharf."
)
BEFORE = "The first cut was opened in summer. "
QUOTED = "“Water is a road that mends itself, and asks no toll of the weather” (Reading 2, p. 4)."
SHARED = (
    "The railways did not kill the canals at a stroke. They bought them, raised the tolls and let "
    "the dredging lapse, until the boatmen themselves sent their sons to work on the line. By the "
    "end of the century many a basin held nothing but reeds."
)
FLORID = (
    "Yet who, contemplating those melancholy reaches, can fail to perceive the vanity of "
    "enterprise; the futility, indeed, of every calculation which presumes upon tomorrow?"
)
ESSAY = "\n\n".join((PROMPT, OWN, COPIED, f"As one engineer put it, {QUOTED}", SHARED, FLORID))
BEN_PRIVATE = "I finished this at my aunt's flat in Zanzibar."
SCAN = Unreadable("class/Dana/scan.pdf", "no text layer", "Run it through OCR and check again.")


def span_of(passage, text):
    start = text.index(passage)
    return Span(start, start + len(passage))


def match(text, passage, source, source_text=None, source_start=0, kind="verbatim", **fields):
    source_text = source_text or passage
    source_span = source_start, source_start + len(source_text)
    span = span_of(passage, text)
    fields = {"id": id_of(text, *span, source), **fields}
    return Match(source, *span, *source_span, passage, source_text, kind, 0.9, **fields)


def sentence_links(text, passage, source_text, source_start=0):
    ours, theirs = (re.finditer(r"\S[^.。]*[.。]", each) for each in (passage, source_text))
    start = text.index(passage)
    return tuple(
        Link(*(start + at for at in own.span()), *(source_start + at for at in other.span()))
        for own, other in zip(ours, theirs, strict=True)
    )


def with_ids(report):
    ids = submission_ids([item.document for item in report.documents])
    documents = (replace(item, id=own) for item, own in zip(report.documents, ids, strict=True))
    return replace(report, documents=tuple(documents))


def style_of(text, unusual=None):
    span = span_of(unusual, text) if unusual else Span(0, 0)
    curve = tuple(
        (offset, 0.85 if span.start <= offset < span.end else 0.2 + 0.1 * math.sin(offset / 50))
        for offset in range(0, len(text), 30)
    )
    habits = ("longer words", "more semicolons")
    return StyleProfile(None, curve, (StylePassage(span, 0.8, habits),) if unusual else ())


def small_class():
    """Ada matches a reading, the index and Ben; Cleo is only partly checked; Dana sent a scan."""
    ada, ben = "class/Ada/essay.docx", "class/Ben/essay.docx"
    ben_text = f"{BEN_PRIVATE}\n\n{SHARED}\n\nCаnals were slow but they were sure."
    by_gus = Excerpt("gus", 0, SHARED.replace("reeds", "rushes"))
    last_year = OtherSource("2023/Gus/essay.pdf", "index", 0, 500, 0.8, "last year", excerpt=by_gus)
    reading = Excerpt("reading", 9000 - len(BEFORE), f"{BEFORE}{ORIGINAL} Rents rose too.")
    ada_matches = (
        match(ESSAY, PROMPT, "brief.docx", origin="template", excluded="template"),
        match(ESSAY, OWN[:83], "2023/Flo/essay.pdf", origin="index", label="last year"),
        match(
            ESSAY,
            COPIED,
            "reading.pdf",
            ORIGINAL,
            9000,
            "edited",
            page=1,
            source_page=12,
            excerpt=reading,
            links=sentence_links(ESSAY, COPIED, ORIGINAL, 9000),
        ),
        match(
            ESSAY,
            QUOTED,
            "reading.pdf",
            excluded="cited quotation",
            excerpt=Excerpt("reading", 0, QUOTED),
        ),
        match(
            ESSAY,
            SHARED,
            ben,
            source_start=ben_text.index(SHARED),
            origin="peer",
            notes=(f"Also handed in as {ben}.",),
            also_in=(last_year,),
        ),
    )
    documents = (
        DocumentReport(
            Document(ada, ESSAY, "s-101", page_starts=(0, ESSAY.index(SHARED))),
            ada_matches,
            style=style_of(ESSAY, FLORID),
        ),
        DocumentReport(
            Document(ben, ben_text, "s-202"),
            (match(ben_text, SHARED, ada, source_start=ESSAY.index(SHARED), origin="peer"),),
            (Disguise("look-alike letters", (span_of("Cаnals", ben_text),)),),
            StyleProfile("The text is too short."),
        ),
        DocumentReport(
            Document("class/Cléo/essay.pdf", "Barges carried salt north and clay south."),
            unchecked=("Pages 2 and 3 are images.",),
        ),
    )
    broken = Unreadable("readings/locked.pdf", "it is encrypted", "Save a copy with no password.")
    compared = SourceInfo(2, 40, True, (broken,), ("atlas.pdf: page 7 is an image.",))
    return with_ids(Report("plagscope test", documents, (SCAN,), compared))


def style_class():
    documents = (
        DocumentReport(Document("mixed.txt", ESSAY), style=style_of(ESSAY, FLORID)),
        DocumentReport(Document("even.txt", OWN), style=style_of(OWN)),
        DocumentReport(Document("short.txt", "Hello."), style=StyleProfile("It is too short.")),
    )
    return Report("plagscope test", documents, (SCAN,))


def single(text, *matches, name="essay.txt", **fields):
    document = DocumentReport(Document(name, text), matches, **fields)
    return Report("plagscope test", (document,), compared_with=SourceInfo(1))


def prose(seed, words):
    return " ".join(random.Random(seed).choices(ESSAY.split(), k=words))


def large_class(size, words=1000):
    def essay(n):
        text = prose(n, words)
        passage = text[: 50 + len(text) * (n % 17) ** 3 // 6000]
        matches = (match(text, passage, f"reading-{n % 9}.pdf"),)
        return DocumentReport(Document(f"class/student-{n}/essay.txt", text), matches)

    return Report("plagscope test", tuple(map(essay, range(size))), (), SourceInfo(9, 0, True))
