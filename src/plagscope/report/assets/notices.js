// What stands on every view: the masthead, what was not checked, the footer.

const NOTICE_LINES = 4;

function masthead(...actions) {
  const logo = svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: "M10.5 3a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15zM16 16l5 5M7.5 9h6M7.5 12h4" }),
  );
  const kind = styleOnly ? "Style report" : "Similarity report";
  const brand = el("p.brand", logo, el("strong", "Plagscope"), el("span", kind));
  return el("header.masthead", el("div.page", brand, el("nav.actions", actions)));
}

function footer() {
  const caution = styleOnly
    ? "A change of style is a hint, never evidence on its own."
    : "Similarity is the share of the writer’s running text in matches that count. It is evidence to read, not a verdict.";
  return el("footer.page", el("p", caution), el("p", report.signature));
}

// A list that shows its first items, and the rest on request or on paper.
function shortList(items, limit) {
  const list = el(
    "ul",
    items.map((item, i) => el(i < limit ? "li" : "li.more", item)),
  );
  if (items.length <= limit) return list;
  const reveal = button("link", `Show all ${number(items.length)}`, () => {
    reveal.textContent = list.classList.toggle("all")
      ? "Show fewer"
      : `Show all ${number(items.length)}`;
  });
  return [list, reveal];
}

function notice(title, lines) {
  return (
    lines.length > 0 && el("section", el("h2", title), el("div", shortList(lines, NOTICE_LINES)))
  );
}

function noticeBox(...notices) {
  return notices.some(Boolean) && el("div.notices", notices);
}

function unreadableLine({ name, why }) {
  return [el("strong", nameOf(shortName(name))), ": ", why];
}

function sourceNotices() {
  const { unreadableSources, sourceGaps } = report;
  return [
    notice(
      `${counted(unreadableSources.length, "source")} not compared`,
      unreadableSources.map(unreadableLine),
    ),
    notice("Gaps in the sources", sourceGaps),
  ];
}

function scopeLine() {
  return el(styleOnly ? "p.scope.style-only" : "p.scope", report.scope);
}
