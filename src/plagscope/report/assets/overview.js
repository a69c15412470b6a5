// The view of the whole class.

const GROUPS_SHOWN = 3;
const MEMBERS_SHOWN = 5;

function binLabel(bin) {
  const width = 100 / BINS;
  return `${bin * width}–${bin === BINS - 1 ? 100 : (bin + 1) * width - 1}%`;
}

function histogram(rows, onChoice) {
  const sizes = Array(BINS).fill(0);
  for (const row of rows) sizes[row.bin]++;
  const press = () =>
    bars.forEach((bar, bin) => bar.setAttribute("aria-pressed", listing.bin === bin));
  const bars = sizes.map((size, bin) => {
    const choose = () => {
      listing.bin = listing.bin === bin ? null : bin;
      press();
      onChoice();
    };
    const height = { height: cssPercent(size / Math.max(...sizes)) };
    const column = el("span.column", size > 0 && el("i", { style: height }, el("b", number(size))));
    return button("bin", [column, el("span.tick", `${(bin * 100) / BINS}%`)], choose, {
      "aria-label": `${binLabel(bin)}: ${counted(size, "submission")}`,
    });
  });
  press();
  const hint = el("p.quiet.on-screen", "Choose a bar to list only those submissions.");
  return card("Spread of similarity", hint, el("div.histogram", bars));
}

function groupsCard(rows) {
  const groups = report.groups.map((members, n) => {
    const shared = percent(members.reduce((most, i) => Math.max(most, rows[i].peers), 0));
    const summary = `${counted(members.length, "submission")}, up to ${shared} shared`;
    return el(
      "div.group",
      el("p", el("strong", `Group ${n + 1}`), el("span.quiet", ` · ${summary}`)),
      shortList(members.map(linkTo), MEMBERS_SHOWN),
    );
  });
  const none = report.peers
    ? "No group was found."
    : "The submissions were not compared with each other.";
  const pairs = report.pairs.map(([one, other, characters]) => [
    linkTo(one),
    " and ",
    linkTo(other),
    el("span.quiet", ` · ${counted(characters, "character")}`),
  ]);
  return card(
    "Groups that share text",
    el("p.quiet", groups.length ? WHO_COPIED : none),
    groups.length > 0 && el("div.groups", shortList(groups, GROUPS_SHOWN)),
    pairs.length > 0 && el("div.pairs", el("h3", "Pairs, the most first"), shortList(pairs, GROUPS_SHOWN)),
  );
}

function tiles(rows) {
  const tile = (value, label, warns) =>
    el(warns && value ? "li.warn" : "li", el("strong", number(value)), label);
  const howMany = (test) => rows.filter(test).length;
  const partial = howMany((row) => row.submission.unchecked.length);
  const own = styleOnly
    ? [
        tile(
          howMany((row) => row.hints >= 0),
          "judged for style",
        ),
        tile(
          howMany((row) => row.hints > 0),
          "with an unusual passage",
        ),
        tile(
          howMany((row) => row.hints < 0),
          "not judged",
          true,
        ),
      ]
    : [
        tile(rows.length - partial, "checked in full"),
        tile(
          howMany((row) => row.matches),
          "with matches that count",
        ),
        tile(partial, "not fully checked", true),
      ];
  return el("ul.tiles", own, tile(report.unreadable.length, "could not be read", true));
}

function overviewNotices(rows) {
  const lines = (reason) =>
    rows.flatMap(({ index, submission }) =>
      reason(submission) ? [[el("strong", linkTo(index)), ": ", reason(submission)]] : [],
    );
  const partial = lines((submission) => submission.unchecked.join(" "));
  const unjudged = styleOnly ? lines(styleNotJudged) : [];
  return noticeBox(
    notice(
      `${counted(report.unreadable.length, "file")} not checked`,
      report.unreadable.map(unreadableLine),
    ),
    notice(`${counted(partial.length, "file")} not fully checked`, partial),
    notice(`${counted(unjudged.length, "file")} not judged`, unjudged),
    ...sourceNotices(),
  );
}

function overview() {
  const rows = overviewRows();
  const table = rows.length > 0 && submissionTable(rows);
  const total = counted(
    rows.length + report.unreadable.length,
    styleOnly ? "document" : "submission",
  );
  const heading = el(
    "h1",
    { tabindex: -1 },
    total,
    report.folder && el("span.quiet", " in ", nameOf(report.folder.slice(0, -1))),
  );
  const main = el(
    "main.page.overview",
    el("div.lead", el("div", heading, scopeLine()), tiles(rows)),
    overviewNotices(rows),
    rows.length > 1 &&
      !styleOnly &&
      el("div.charts", histogram(rows, table.update), groupsCard(rows)),
    table && table.node,
  );
  return {
    title: total,
    nodes: [masthead(button("plain", "Print", () => print())), main, footer()],
    keys: { "/": () => document.getElementById("search")?.focus() },
    beforePrint: () => table && table.showAll(),
    leave: () => (listing.scroll = scrollY),
    scroll: listing.scroll,
  };
}
