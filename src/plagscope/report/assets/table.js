// The overview's table: sorting, searching, and narrowing to a bar of the histogram.

const BINS = 10;
// Laying out thousands of rows at every keystroke would make searching lag.
const ROWS_SHOWN = 200;
// Outlives the view, so that a reader returns to the list as they left it.
const listing = {
  column: styleOnly ? "hints" : "total",
  descending: true,
  query: "",
  bin: null,
  all: false,
  scroll: 0,
};
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

function searchable(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

function overviewRows() {
  const groups = new Map(report.groups.flatMap((members, n) => members.map((i) => [i, n + 1])));
  return report.submissions.map((submission, index) => {
    const figures = figuresOf(submission);
    const sources = sourcesOf(submission);
    const main = sources
      .map((source) => ({
        name: source.name,
        share: shareOf(submission, source.matches.filter(counts)),
      }))
      .reduce((best, source) => (source.share > best.share ? source : best), {
        name: "",
        share: 0,
      });
    const row = {
      ...figures,
      index,
      submission,
      name: submission.name,
      words: submission.words,
      source: shortName(main.name),
      group: groups.get(index),
      hints: styleNotJudged(submission) ? -1 : submission.style.passages.length,
      bin: Math.min(BINS - 1, Math.floor(Math.round(figures.total * 100) / (100 / BINS))),
    };
    const terms = [
      row.name,
      submission.author,
      ...sources.map((source) => source.name),
      ...tagsOf(row).flat(),
    ];
    return { ...row, terms: searchable(terms.join("\n")) };
  });
}

function tagsOf({ submission, group, hints, switched }) {
  return [
    submission.unchecked.length > 0 && ["Not fully checked", true],
    ...submission.disguises.map(({ kind }) => [capitalised(kind), true]),
    group && [`Group ${group}`],
    !styleOnly && hints > 0 && ["Style hint"],
    submission.warnings.length > 0 && [counted(submission.warnings.length, "note")],
    switched > 0 && ["Changed by you"],
  ].filter(Boolean);
}

function shareBar({ outside, peers }) {
  const part = (kind, share) => el(`i.${kind}`, { style: { width: cssPercent(share) } });
  return el("span.bar", { "aria-hidden": "true" }, part("outside", outside), part("peers", peers));
}

// The figure of a text that was not fully checked is only a lower bound.
function similarityOf(submission, share) {
  return `${percent(share)}${submission.unchecked.length && share < 1 ? "+" : ""}`;
}

function meter(row) {
  return el("span.meter", el("strong", similarityOf(row.submission, row.total)), shareBar(row));
}

function columns() {
  const share = (value) => el(value ? "span" : "span.quiet", percent(value));
  const name = {
    key: "name",
    title: styleOnly ? "Document" : "Submission",
    cell: (row) => linkTo(row.index),
  };
  const words = { key: "words", title: "Words", figure: true, cell: (row) => number(row.words) };
  const tags = {
    title: "Notes",
    cell: (row) =>
      tagsOf(row).map(([text, warns]) => el(warns ? "span.tag.warn" : "span.tag", text)),
  };
  if (styleOnly) {
    const verdict = ({ hints }) => {
      if (hints < 0) return el("span.tag.warn", "Not judged");
      return hints ? el("strong", counted(hints, "passage")) : el("span.quiet", "None stands out");
    };
    return [
      name,
      { key: "hints", title: "Unusual style", cell: verdict },
      {
        key: "curve",
        title: "From start to end",
        fixed: true,
        cell: (row) => styleCurve(row.submission),
      },
      words,
      tags,
    ];
  }
  return [
    name,
    { key: "total", title: "Similarity", cell: (row) => meter(row) },
    {
      key: "outside",
      title: [el("i.swatch.outside"), "Sources"],
      figure: true,
      cell: (row) => share(row.outside),
    },
    report.peers && {
      key: "peers",
      title: [el("i.swatch.peers"), "Peers"],
      figure: true,
      cell: (row) => share(row.peers),
    },
    words,
    { key: "source", title: "Main source", cell: (row) => nameOf(row.source) },
    tags,
  ].filter(Boolean);
}

function listed(rows) {
  const wanted = searchable(listing.query).trim();
  const order = ({ [listing.column]: one }, { [listing.column]: other }) =>
    typeof one === "string" ? collator.compare(one, other) : one - other;
  return rows
    .filter((row) => (listing.bin ?? row.bin) === row.bin && row.terms.includes(wanted))
    .sort((one, other) => (listing.descending ? -1 : 1) * order(one, other));
}

function submissionTable(rows) {
  const layout = columns();
  const classes = ({ key, figure }) => `column-${key ?? "notes"}${figure ? " figure" : ""}`;
  const draw = (row) =>
    (row.node ??= el(
      "tr",
      layout.map((column) => el("td", { class: classes(column) }, column.cell(row))),
    ));
  const sortBy = (key) => {
    listing.descending =
      listing.column === key ? !listing.descending : typeof rows[0][key] !== "string";
    listing.column = key;
    update();
  };
  const headings = layout.map((column) => {
    const sorts = column.key && !column.fixed;
    const title = sorts ? button("sort", column.title, () => sortBy(column.key)) : column.title;
    return el("th", { scope: "col", class: classes(column) }, title);
  });
  const search = el("input", {
    id: "search",
    type: "search",
    placeholder: styleOnly ? "Search names" : "Search names, sources, notes",
    "aria-label": "Search",
    value: listing.query,
    oninput: () => {
      listing.query = search.value;
      update();
    },
  });
  const body = el("tbody");
  const shown = el("p.quiet", { role: "status" });
  const more = button("link", "Show all", showAll, { id: "show-all" });

  function showAll() {
    listing.all = true;
    update();
  }

  function update() {
    const found = listed(rows);
    const visible = listing.all ? found : found.slice(0, ROWS_SHOWN);
    refill(body, visible.map(draw));
    more.hidden = visible.length === found.length;
    const range = listing.bin === null ? "" : `, with ${binLabel(listing.bin)} similarity`;
    shown.textContent = `${number(visible.length)} of ${number(rows.length)} shown${range}`;
    headings.forEach((heading, i) => {
      if (layout[i].key !== listing.column) heading.removeAttribute("aria-sort");
      else heading.setAttribute("aria-sort", listing.descending ? "descending" : "ascending");
    });
  }

  update();
  const title = el("h2", styleOnly ? "Documents" : "Submissions");
  const table = el("table", el("thead", el("tr", headings)), body);
  const node = el(
    "section.card.listing",
    el("header", title, shown, search),
    el("div.scrolls", table),
    more,
  );
  return { node, update, showAll };
}
