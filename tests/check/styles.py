"""Essays on the example readings, each in five citation styles. All of them are model-written.

In a paragraph, `{Q}` cites Quillfeather after what she says, and `{Q:}` introduces it. So for `I`.
"""

import re

from tests import documents
from tests.documents import Quote

STYLES = ("apa", "harvard", "mla", "ieee", "chicago")
WORKS = {
    "Q": ("Quillfeather", "Ida", 1987, "The Tide Mills of Marrowick"),
    "I": ("Inkwell", "Tobias", 2004, "The Steamer Years"),
}
HONEST = {
    "paraphraser": [
        "I grew up inland and had never heard of milling by the sea until this course. My view is "
        "that shopping habits killed the mills, and that we should not be too sad about it.",
        "{Q:} that the island had nineteen working mills in 1820 and not one seventy years later, "
        "and that people tend to blame the storm of 1871 although broken dams had always been "
        "repaired in the past. What had altered was that whiter and cheaper flour was arriving by "
        "steamer from the mainland{Q}. I find that convincing, because my own village lost its "
        "bakery in just the same way.",
        "The company's shop on the quay gave credit to whoever pledged their lobsters, and inside "
        "ten years almost all families were in debt to it. Men who used to split the year between "
        "farming and fishing now fished all the time, so the barley fields reverted to heather{I}. "
        "Nobody planned this, which is what makes it so hard to find a villain.",
        "On balance I would have bought the white flour too, and grumbled about the debt.",
    ],
    "quoter": [
        "Historians like to give a disaster the credit for changes that were coming anyway. This "
        "essay tries to resist that habit, with help from both of the set texts.",
        "“A storm can break a wall,” she writes, “but only a change of heart can leave it broken”"
        "{Q}. That seems to me the key to the whole affair, and it applies to railways and chapels "
        "as well. Her picture of the trade is memorable:",
        Quote(
            "The miller lived by the moon and not by the sun. Because each tide arrives some fifty "
            "minutes later than it did the day before, his working hours crept round the clock in "
            "the course of a fortnight, and he was as likely to be found at his stones at three in "
            "the morning as at noon.{Q}"
        ),
        "I would not have wanted the job. There were gains as well, since “the boat that brought "
        "the debts also brought a midwife, a schoolmistress and the post”{I}. We should count "
        "those before we mourn.",
    ],
    "summariser": [
        "Was the end of milling a loss? My answer depends on whom one asks, and a mother of that "
        "period would probably have answered differently from her father.",
        "{I:} that before the steamer came in 1858 islanders hardly used coins, paying their rent "
        "in work and their priest in fish, while neighbours remembered debts and carried a family "
        "through a bad season. He adds that infant deaths halved between 1860 and 1890 and that "
        "the hungry weeks of spring vanished{I}. Figures like these should make a romantic pause.",
        "The abandoned ponds silted up and became salt marsh, which is now home to the biggest "
        "spoonbill colony in the islands{Q}. So even the birds have cause to thank the company.",
    ],
}
CHEATING = {
    "copier": [
        "There were many reasons why things changed on the island and I will go through some.",
        "The steamer company opened a store on the quay and offered credit to anyone who would "
        "promise it their catch of lobsters. Within a decade nearly every family owed money to the "
        "store. That was bad for them in my opinion, and it would not be allowed nowadays.",
        "Another writer says that “the ponds outlasted their purpose”{Q}. To conclude, change has "
        "good and bad sides and we must learn from history so as not to repeat it.",
    ],
    "cites-but-copies": [
        "Mills need power, and where there is no stream people have to be inventive about it.",
        "A stone dam was thrown across the mouth of each narrow inlet, and a pair of oak gates "
        "swung inward with the flood and closed of their own accord at the ebb{Q}. I think that "
        "this was clever, and green as well, though nobody would have used that word back then.",
        "In the end the modern world arrived, as it always does, and the old ways were forgotten.",
    ],
    "cites-one-rewords-another": [
        "My essay is about money, which I believe explains more than weather does. One historian "
        "notes that “the ponds outlasted their purpose”{Q}, but I am more interested in people.",
        "When the weekly steamer started crossing in 1858, few island households had ever handled "
        "more than a handful of coins a year. They paid rent with labour and the priest with fish, "
        "and the doctor got nothing. Neighbours remembered debts instead of recording them, and a "
        "family with a poor season could rely on support until a better one came.",
        "That world could not survive a shop, and I doubt whether anybody really wanted it to.",
    ],
}
_MARK = re.compile(r"\{([QI])(:?)\}([.,]?)")


def build(paragraphs, style, kind):
    """The bytes of a `docx` or a `pdf`."""
    notes = []

    def cite(found):
        surname, given, year, title = WORKS[found[1]]
        number, page, stop = list(WORKS).index(found[1]) + 1, 3 + len(notes), found[3]
        if found[2]:
            named = {"apa": f" ({year})", "harvard": f" ({year})", "ieee": f" [{number}]"}
            return f"{surname}{named.get(style, '')} explains"
        if style == "chicago":
            notes.append(f"{given} {surname}, {title} (Port Ansel: Gull Press, {year}), {page}.")
            return f"{stop}\0{len(notes)}\0"
        return {
            "apa": f" ({surname}, {year}, p. {page})",
            "harvard": f" ({surname} {year}: {page})",
            "mla": f" ({page})" if found.end() == len(found.string) else f" ({surname} {page})",
            "ieee": f" [{number}, p. {page}]",
        }[style] + stop

    def with_marks(paragraph):
        pieces = _MARK.sub(cite, paragraph).split("\0")
        if kind == "docx" and len(pieces) > 1:
            marked = [documents.docx_footnote_mark(p) if n % 2 else p for n, p in enumerate(pieces)]
            return documents.docx_paragraph(marked, quote=isinstance(paragraph, Quote))
        return type(paragraph)("".join(pieces))

    body = [with_marks(paragraph) for paragraph in paragraphs]
    if kind == "docx":
        return documents.docx([*body, *_references(style)], notes)
    numbered = [f"{number} {note}" for number, note in enumerate(notes, 1)]
    return documents.pdf([*body, *numbered, *_references(style)])


def _references(style):
    heading = {"mla": "Works Cited", "chicago": "Bibliography"}.get(style, "References")
    return [heading] + [
        {
            "apa": f"{surname}, {given[0]}. ({year}). {title}. Gull Press.",
            "harvard": f"{surname}, {given[0]}. ({year}) {title}. Port Ansel: Gull Press.",
            "mla": f"{surname}, {given}. {title}. Gull Press, {year}.",
            "ieee": f"[{number}] {given[0]}. {surname}, {title}. Port Ansel: Gull Press, {year}.",
            "chicago": f"{surname}, {given}. {title}. Port Ansel: Gull Press, {year}.",
        }[style]
        for number, (surname, given, year, title) in enumerate(WORKS.values(), 1)
    ]
