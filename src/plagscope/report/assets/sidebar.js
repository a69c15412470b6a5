// Beside the text: the figure, the sources, the exclusions, the style hints.
// A card with a figure is built once and has `update`, so a decision never moves the focus.

const SOURCES_SHOWN = 8;

function originOf({ origin, label }) {
  return label ? `${ORIGINS[origin]} · ${label}` : ORIGINS[origin];
}

function sourceBadge(source) {
  return el(`span.badge.${source.hue}`, { "data-label": source.number });
}

function openingOf(submission, { start, end }) {
  return el(
    "span.opening",
    { dir: "auto" },
    textBetween(submission, start, Math.min(end, start + 200)),
  );
}

function figureCard(submission, decide) {
  const [total, details] = [el("strong", { id: "similarity" }), el("div")];
  const caveat = submission.unchecked.length > 0 && el("span.tag.warn", "Not fully checked");
  const headline = el("p.headline", { role: "status" }, total, el("span", " similarity ", caveat));
  const undo = button("link", "Undo all", () =>
    decide(submission.matches, (match) => !match.excluded),
  );

  function update() {
    const figures = figuresOf(submission);
    const part = (kind, label, share) =>
      el("p.part", el(`i.swatch.${kind}`), label, el("b", { id: kind }, share));
    total.textContent = similarityOf(submission, figures.total);
    refill(
      details,
      shareBar(figures),
      part("outside", "Sources and index", percent(figures.outside)),
      part("peers", "Other submissions", report.peers ? percent(figures.peers) : "not compared"),
      figures.peers > 0 && el("p.quiet", WHO_COPIED),
      figures.byCredit.map(
        ([credit, share]) =>
          share > 0 && el("p.part.credit", el("span.quiet", CREDITS[credit]), el("b", percent(share))),
      ),
      figures.switched > 0 &&
        el(
          "p.changed",
          `The reader changed ${counted(figures.switched, "match", "matches")}; the check found ${percent(figures.found)}. `,
          undo,
        ),
    );
  }
  return { node: el("section.card", headline, details), update };
}

function sourcesCard(submission, sources, step) {
  const rows = sources.map((source) => {
    const [detail, share] = [el("span.quiet"), el("b")];
    const label = [sourceBadge(source), el("span", nameOf(shortName(source.name)), detail), share];
    return { source, detail, share, node: button("source", label, () => step(source.matches, 1)) };
  });

  function update() {
    for (const { source, detail, share, node } of rows) {
      const matches = source.matches.filter(counts);
      const idle = source.matches.length - matches.length;
      const sizes = [
        matches.length && counted(matches.length, "match", "matches"),
        idle && `${number(idle)} not counted`,
      ];
      detail.textContent = `${originOf(source)} · ${sizes.filter(Boolean).join(", ")}`;
      share.textContent = percent(shareOf(submission, matches));
      node.classList.toggle("idle", !matches.length);
    }
  }
  const none = el("p.quiet", "No passage matched in what was compared.");
  const list = el(
    "div.sources",
    shortList(
      rows.map((row) => row.node),
      SOURCES_SHOWN,
    ),
  );
  return { node: card("Sources", rows.length ? list : none), update };
}

function exclusionsCard(submission, decide) {
  const rows = Object.entries(report.exclusions).flatMap(([reason, explanation]) => {
    const matches = submission.matches.filter((match) => match.excluded === reason);
    if (!matches.length) return [];
    const box = el("input", {
      type: "checkbox",
      name: reason,
      onchange: () => decide(matches, () => !box.checked),
    });
    const words = el("span", capitalised(reason), el("span.quiet", explanation));
    return [
      {
        matches,
        box,
        node: el("label.exclusion", box, words, el("b", percent(shareOf(submission, matches)))),
      },
    ];
  });

  function update() {
    for (const { matches, box } of rows) {
      box.checked = !matches.some(counts);
      box.indeterminate = !box.checked && !matches.every(counts);
    }
  }
  return {
    node:
      rows.length > 0 &&
      card(
        "Excluded from the figure",
        rows.map((row) => row.node),
      ),
    update,
  };
}

function styleCard(submission, reveal) {
  const title = styleOnly ? "Passages in another style" : "Style: only a hint";
  const reason = styleNotJudged(submission);
  if (reason) return card(title, el("p.quiet", el("strong", "Not judged. "), capitalised(reason)));
  const hints = submission.style.passages.map((hint, i) => {
    const heading = button("source", [hintBadge(i), openingOf(submission, hint)], () =>
      reveal(hint),
    );
    return el(
      "div.habits",
      heading,
      el(
        "ul",
        hint.habits.map((habit) => el("li", capitalised(habit))),
      ),
    );
  });
  const caution = hints.length
    ? "These passages read differently from the rest. That often has an innocent cause, and is no part of any similarity figure."
    : "No passage stands out from the rest. That does not show who wrote the text.";
  return card(title, el("p.quiet", caution), hints);
}
