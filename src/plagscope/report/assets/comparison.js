// One match: the passage beside its source, with the differing words marked.

// Past this the page shows only the beginning, and says so, rather than freeze on a book.
const DIFF_CHARACTERS = 100_000;

function passageWith(text, runs) {
  const node = el("div.passage", { dir: "auto" });
  let done = 0;
  for (const [start, end] of runs) {
    node.append(text.slice(done, start), el("span.differs", text.slice(start, end)));
    done = end;
  }
  node.append(text.slice(done));
  return node;
}

function sideBySide(submission, match, source) {
  const texts = [textBetween(submission, match.start, match.end), sourcePassage(match)];
  const tooLong = texts.some((text) => text.length > DIFF_CHARACTERS);
  const shown = texts.map((text) => (tooLong ? text.slice(0, DIFF_CHARACTERS) : text));
  const translated = match.kind === "translation";
  const runs = translated ? [[], []] : differingRuns(...shown);
  const page = (value) => value && el("span.quiet", `, page ${value}`);
  const sourceName = source.submission === null ? nameOf(source.name) : linkTo(source.submission);
  const headings = [
    ["This submission", page(match.page)],
    [sourceName, page(match.sourcePage), el("span.quiet", ` · ${originOf(source)}`)],
  ];
  const others = match.alsoIn.map((id, i) => [
    i > 0 && ", ",
    nameOf(shortName(report.sources[id].name)),
  ]);
  const unnamed = match.alsoInCount - others.length;
  const remarks = [
    match.excluded && report.exclusions[match.excluded],
    ...match.notes,
    source.origin === "peer" && counts(match) && WHO_COPIED,
    translated && "The languages differ, so no words are marked.",
    match.omitted &&
      `The source’s passage is long: ${number(match.omitted)} characters are left out at […]. The file report.json has all of it.`,
    tooLong && `Only the first ${number(DIFF_CHARACTERS)} characters of each side are shown.`,
    others.length > 0 && ["Also in ", others, unnamed > 0 && ` and ${number(unnamed)} more`, "."],
    !others.length && unnamed > 0 && `Also in ${counted(unnamed, "other document")}.`,
  ].filter(Boolean);
  return [
    remarks.length > 0 &&
      el(
        "ul.remarks",
        remarks.map((remark) => el("li", remark)),
      ),
    el(
      "div.sides",
      shown.map((text, i) => el("section", el("h3", headings[i]), passageWith(text, runs[i]))),
    ),
  ];
}

function matchHeading(submission, match, source) {
  const place = `Match ${number(submission.matches.indexOf(match) + 1)} of ${number(submission.matches.length)}`;
  const size = [
    KINDS[match.kind],
    (!match.excluded || match.credit !== "none") && CREDITS[match.credit],
    match.section && `in “${match.section}”`,
    `${percent(shareOf(submission, [match]))} of the text`,
  ]
    .filter(Boolean)
    .join(" · ");
  return el("h2", sourceBadge(source), place, el("span.quiet", size));
}

function standingTag(match) {
  return el(counts(match) ? "span.tag.counts" : "span.tag", standing(match));
}

function diffKey() {
  return el("span.key", el("span.differs", "Marked words"), " differ");
}

// The panel at the foot of the window. Its buttons persist, so stepping keeps the focus.
function comparisonPanel(submission, sourceOf, { step, toggle, close }) {
  const [heading, body] = [el("div.about"), el("div.body", { tabindex: 0 })];
  const decision = button("plain", "", toggle, { id: "decide", title: "Key: D" });
  const figure = el("strong");
  const controls = el(
    "div.actions",
    diffKey(),
    el("span.running", figure, " similarity"),
    decision,
    button("plain", "‹", () => step(-1), {
      "aria-label": "Previous match",
      title: "Previous match (P)",
    }),
    button("plain", "›", () => step(1), { "aria-label": "Next match", title: "Next match (N)" }),
    button("plain", "×", close, { "aria-label": "Close", title: "Close (Esc)" }),
  );
  const node = el(
    "section.comparison",
    { hidden: "", tabindex: -1, "aria-label": "The passage beside its source" },
    el("header.page", heading, controls),
    el("div.page", body),
  );

  function show(match) {
    node.hidden = !match;
    if (!match) return;
    refill(heading, matchHeading(submission, match, sourceOf(match)), standingTag(match));
    refill(body, sideBySide(submission, match, sourceOf(match)));
    body.scrollTop = 0;
    figure.textContent = similarityOf(submission, figuresOf(submission).total);
    decision.textContent = !counts(match)
      ? "Count this match"
      : match.excluded
        ? "Exclude again"
        : "Dismiss";
  }
  return { node, show };
}

// On paper nothing can be clicked, so every match that counts is set out.
function printedEvidence(submission, sourceOf) {
  const heading = (match) =>
    el("header", matchHeading(submission, match, sourceOf(match)), standingTag(match));
  const matches = submission.matches.filter(counts);
  const idle = submission.matches.filter((match) => !counts(match));
  return [
    matches.length > 0 && el("h2.chapter", "The matches that count", diffKey()),
    matches.map((match) =>
      el("section.exhibit", heading(match), sideBySide(submission, match, sourceOf(match))),
    ),
    idle.length > 0 && el("h2.chapter", "Matches that do not count"),
    idle.map((match) => el("section.exhibit.idle", heading(match), openingOf(submission, match))),
  ];
}
