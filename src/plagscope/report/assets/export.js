// One submission as a report of its own, for its author or a committee.
// The copy is built field by field, so nothing of other students enters it by default.

// An index usually holds earlier students' work, whose file names may be their names.
function namedByDefault({ origin }) {
  return origin !== "peer" && origin !== "index";
}

function exportedReport(submission, sources, named) {
  const aliasOf = (source) =>
    `${source.origin === "peer" ? "Submission" : "Document"} ${source.number} (name withheld)`;
  const shownName = (source) => (named.has(source.id) ? source.name : aliasOf(source));
  const aliases = new Map([
    ...[...report.submissions, ...report.unreadable].map(({ name }) => [
      name,
      "another submission",
    ]),
    ...[...report.sources, ...report.unreadableSources].map(({ name }) => [
      name,
      "another document",
    ]),
    ...sources.map((source) => [source.name, shownName(source)]),
    [submission.name, submission.name],
  ]);
  // The check's own sentences may name a file.
  const names = [...aliases.keys()].sort((one, other) => other.length - one.length);
  const escaped = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const anyName = new RegExp(`(?<![\\p{L}\\p{N}])(?:${escaped.join("|")})(?![\\p{L}\\p{N}])`, "gu");
  const scrubbed = (sentences) =>
    sentences.map((text) => text.replace(anyName, (name) => aliases.get(name)));

  const positions = new Map(sources.map((source, i) => [source.id, i]));
  const { name, author, text, characters, words, pageStarts, disguises, style } = submission;
  const matches = submission.matches.map((match) => {
    const { start, end, kind, excluded, switched, page, sourcePage, omitted, alsoInCount } = match;
    const shared = {
      source: positions.get(match.source),
      credit: match.credit,
      section: match.section,
      apart: match.apart,
      passage: sourcePassage(match),
      notes: scrubbed(match.notes),
    };
    return {
      start,
      end,
      kind,
      excluded,
      switched,
      page,
      sourcePage,
      omitted,
      alsoInCount,
      alsoIn: [],
      ...shared,
    };
  });
  const remarks = {
    unchecked: scrubbed(submission.unchecked),
    warnings: scrubbed(submission.warnings),
    apart: submission.apart,
  };
  const { mode, signature, scope, peers, boilerplate, exclusions, unreadableSources, sourceGaps } =
    report;
  return {
    ...{ mode, signature, scope, peers, boilerplate, exclusions },
    exported: true,
    folder: "",
    submissions: [
      { name, author, text, characters, words, pageStarts, disguises, style, matches, ...remarks },
    ],
    sources: sources.map((source) => ({
      name: shownName(source),
      origin: source.origin,
      label: source.label,
      submission: null,
    })),
    groups: [],
    pairs: [],
    unreadable: [],
    unreadableSources: [],
    sourceGaps: [
      unreadableSources.length > 0 &&
        `${counted(unreadableSources.length, "source")} could not be read.`,
      sourceGaps.length > 0 && "Parts of the sources could not be read or searched.",
    ].filter(Boolean),
  };
}

function download(submission, data) {
  const copy = blankPage.cloneNode(true);
  copy.querySelector("#data").textContent = JSON.stringify(data).replaceAll("<", "\\u003c");
  const url = URL.createObjectURL(
    new Blob(["<!doctype html>\n", copy.outerHTML], { type: "text/html" }),
  );
  const stem = shortName(submission.name)
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")
    .slice(-80);
  el("a", { href: url, download: `report-${stem}.html` }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

function exportDialog(submission, sources) {
  const choices = sources
    .filter((source) => source.origin !== "peer")
    .map((source) => ({
      source,
      box: el("input", { type: "checkbox", checked: namedByDefault(source) ? "" : null }),
    }));
  const save = () => {
    const named = new Set(choices.filter(({ box }) => box.checked).map(({ source }) => source.id));
    download(submission, exportedReport(submission, sources, named));
    dialog.close();
  };
  const choice = ({ source, box }) =>
    el("label.exclusion", box, el("span", nameOf(source.name), el("span.quiet", originOf(source))));
  const dialog = el(
    "dialog",
    { "aria-labelledby": "export-title" },
    el("h2", { id: "export-title" }, "Export this submission"),
    el(
      "p",
      styleOnly
        ? "One HTML file with this text and its style hints, and nothing of the other documents."
        : "One HTML file with this text, its matches and your changes. Of other submissions it holds only the matched passages, without names.",
    ),
    choices.length > 0 && [
      el("h3", "Sources to name"),
      el("p.quiet", "Leave out any name that would identify a student."),
      el("div.choices", choices.map(choice)),
    ],
    el(
      "div.actions",
      button("plain", "Cancel", () => dialog.close()),
      button("primary", "Save file", save, { id: "save" }),
    ),
  );
  return dialog;
}
