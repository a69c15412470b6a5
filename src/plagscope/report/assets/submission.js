// The view of one submission.

const CLEARANCE = 100;
const DISGUISES = {
  "look-alike letters": "letters from another alphabet that look like the usual ones",
  "zero-width characters": "characters that take up no space",
  "hidden text": "text that a reader of the file would not see",
};

function submissionNotices(submission, reveal) {
  const disguises = submission.disguises.map((disguise) => [
    el("strong", `${capitalised(disguise.kind)} in ${counted(disguise.count, "place")}`),
    `: ${DISGUISES[disguise.kind]}. `,
    disguise.count > disguise.spans.length &&
      `The first ${number(disguise.spans.length)} are marked. `,
    button("link", "Show next", () => reveal(disguise, true)),
  ]);
  return noticeBox(
    notice("Not fully checked", submission.unchecked),
    ...sourceNotices(),
    notice("Marked with a wavy line", disguises),
    notice("Notes on this file", submission.warnings),
  );
}

// The way back, and the neighbours in the list as the reader sorted and searched it.
function neighbours(index) {
  if (report.exported) return null;
  const order = listed(overviewRows()).map((row) => row.index);
  const place = order.indexOf(index);
  const link = (target, label) =>
    target !== undefined && el("a", { href: `#submission-${target + 1}` }, label);
  return el(
    "nav.neighbours",
    el("a", { href: "#" }, "← Overview"),
    place >= 0 && [
      link(order[place - 1], "‹ Previous"),
      el("span.quiet", `${number(place + 1)} of ${number(order.length)}`),
      link(order[place + 1], "Next ›"),
    ],
  );
}

function textKey(submission) {
  const key = (sample, words) => el("span.key", sample, ` ${words}`);
  return el(
    "p.keys",
    submission.matches.length > 0 && [
      key(el("mark.hue-0", "Shaded"), "counts"),
      key(el("mark.idle", "Dashed"), "does not"),
    ],
    submission.style?.passages.length > 0 && key(el("span.hint", "Dotted"), "style hint"),
    submission.matches.length > 0 &&
      el(
        "span.key.on-screen.shortcuts",
        "Click a match, or ",
        el("kbd", "N"),
        " next ",
        el("kbd", "P"),
        " previous ",
        el("kbd", "D"),
        " dismiss",
      ),
  );
}

function submissionView(index) {
  const submission = report.submissions[index];
  const sources = sourcesOf(submission);
  const byId = new Map(sources.map((source) => [source.id, source]));
  const sourceOf = (match) => byId.get(match.source);
  const visits = new Map();
  let current = null;

  const text = markedText(submission, sourceOf, open);
  const glance = strip(submission, sourceOf, open, reveal);
  const cards = styleOnly
    ? []
    : [
        figureCard(submission, decide),
        sourcesCard(submission, sources, step),
        exclusionsCard(submission, decide),
      ];
  const toggle = () => current && decide([current], (match) => !counts(match));
  const panel = comparisonPanel(submission, sourceOf, {
    step: (by) => step(submission.matches, by),
    toggle,
    close,
  });
  const dialog = exportDialog(submission, sources);
  const evidence = el("div.evidence");

  function paint(match) {
    for (const node of [...(text.pieces.get(match) ?? []), glance.ticks.get(match)]) {
      node.classList.toggle("idle", !counts(match));
      node.classList.toggle("current", match === current);
    }
    text.pieces.get(match)?.[0].setAttribute("title", standing(match));
  }

  function reveal(thing, inTurn = false) {
    const pieces = text.pieces.get(thing) ?? [];
    if (inTurn) visits.set(thing, ((visits.get(thing) ?? -1) + 1) % pieces.length);
    const piece = pieces[visits.get(thing) ?? 0];
    piece?.scrollIntoView({ block: "start" });
    if (inTurn) piece?.animate({ backgroundColor: ["#fbbf24", "transparent"] }, 1500);
  }

  // A click that the panel does not cover leaves the text where it is.
  function open(match, clickedAt = Infinity) {
    const before = current;
    current = match;
    for (const changed of [before, match]) if (changed) paint(changed);
    panel.show(match);
    if (!match) return;
    const covered = clickedAt - panel.node.getBoundingClientRect().top + CLEARANCE;
    if (clickedAt === Infinity) reveal(match);
    else if (covered > 0) scrollBy(0, covered);
    if (!panel.node.contains(document.activeElement)) panel.node.focus({ preventScroll: true });
  }

  function close() {
    text.pieces.get(current)?.[0].focus({ preventScroll: true });
    open(null);
  }

  function step(matches, by) {
    const place = matches.indexOf(current);
    if (matches.length)
      open(matches.at(place < 0 ? Math.min(by, 0) : (place + by) % matches.length));
  }

  function decide(matches, shouldCount) {
    for (const match of matches) {
      match.switched = shouldCount(match) === Boolean(match.excluded);
      paint(match);
    }
    saveDecisions();
    for (const { update } of cards) update();
    panel.show(current);
  }

  submission.matches.forEach(paint);
  for (const { update } of cards) update();

  const facts = [
    submission.author && `Author ${submission.author}`,
    counted(submission.words, "word"),
    submission.pageStarts.length > 0 && counted(submission.pageStarts.length, "page"),
  ];
  const showsStyle = styleOnly || submission.style;
  const main = el(
    "main.page.submission",
    neighbours(index),
    el("h1", { tabindex: -1 }, nameOf(shortName(submission.name))),
    el("p.scope", facts.filter(Boolean).join(" · "), !styleOnly && `. ${report.scope}`),
    styleOnly && scopeLine(),
    submissionNotices(submission, reveal),
    el(
      "div.columns",
      el(
        "aside",
        cards.map(({ node }) => node),
        showsStyle && styleCard(submission, reveal),
      ),
      el("div.card.sheet", el("div.glance", glance.node, textKey(submission)), text.node),
    ),
    evidence,
  );
  const actions = [
    button("plain", "Print", () => print()),
    !report.exported && button("primary", "Export…", () => dialog.showModal(), { id: "export" }),
  ];
  return {
    title: shortName(submission.name),
    nodes: [masthead(actions), main, footer(), panel.node, dialog],
    keys: {
      n: () => step(submission.matches, 1),
      p: () => step(submission.matches, -1),
      d: toggle,
      escape: close,
    },
    beforePrint: () => refill(evidence, printedEvidence(submission, sourceOf)),
  };
}
