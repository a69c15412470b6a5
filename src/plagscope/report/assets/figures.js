// The report's data, the reader's decisions, and the figures that follow from both.

const dataElement = document.getElementById("data");
const report = JSON.parse(dataElement.textContent);
const styleOnly = report.mode === "style";
const storageKey = `plagscope:${dataElement.dataset.digest}`;

const ORIGINS = {
  source: "Source",
  index: "In the index",
  peer: "Another submission",
  "own-earlier-work": "The author’s own earlier work",
  template: "The assignment’s template",
};
const KINDS = {
  verbatim: "Word for word",
  edited: "Lightly edited",
  paraphrase: "Reworded",
  summary: "Summarised",
  translation: "Translated",
};
const CREDITS = {
  none: "Neither quoted nor cited",
  cited: "Cited, not quoted",
  quoted: "Quoted, not cited",
  "quoted and cited": "Quoted and cited",
};
const WHO_COPIED = "A match between two submissions does not say who copied, or that either did.";

// A match is `switched` where the reader overrode the check: dismissed, or counted after all.
function counts(match) {
  return Boolean(match.excluded) === Boolean(match.switched);
}

function standing(match) {
  if (!match.excluded) return match.switched ? "Dismissed by the reader" : "Counts";
  return match.switched
    ? `Counted by the reader (${match.excluded})`
    : `Excluded: ${match.excluded}`;
}

function isPeer(match) {
  return report.sources[match.source].origin === "peer";
}

// A match that counts is part of the running text wherever it stands.
function runningText(submission, countsNow) {
  const kept = submission.matches.reduce((sum, match) => sum + (countsNow(match) ? match.apart : 0), 0);
  return submission.characters - submission.apart + kept;
}

// Matches never overlap, so lengths add up. Those that do not count are measured as if they did.
function shareOf(submission, matches, countsNow = counts) {
  const own = new Set(matches);
  const covered = matches.reduce((sum, match) => sum + match.end - match.start, 0);
  const whole = runningText(submission, (match) => own.has(match) || countsNow(match));
  return covered / Math.max(1, whole);
}

function countedByTheCheck(match) {
  return !match.excluded;
}

function figuresOf(submission) {
  const matches = submission.matches.filter(counts);
  return {
    matches: matches.length,
    total: shareOf(submission, matches),
    peers: shareOf(submission, matches.filter(isPeer)),
    outside: shareOf(
      submission,
      matches.filter((match) => !isPeer(match)),
    ),
    byCredit: Object.keys(CREDITS).map((credit) => [
      credit,
      shareOf(
        submission,
        matches.filter((match) => match.credit === credit),
      ),
    ]),
    found: shareOf(submission, submission.matches.filter(countedByTheCheck), countedByTheCheck),
    switched: submission.matches.filter((match) => match.switched).length,
  };
}

// A submission's sources, largest first. Numbers follow the check, so decisions never move them.
function sourcesOf(submission) {
  const bySource = new Map();
  for (const match of submission.matches) {
    if (!bySource.has(match.source)) bySource.set(match.source, []);
    bySource.get(match.source).push(match);
  }
  return Array.from(bySource, ([id, matches]) => ({
    ...report.sources[id],
    id,
    matches,
    found: shareOf(submission, matches.filter(countedByTheCheck), countedByTheCheck),
  }))
    .sort((one, other) => other.found - one.found)
    .map((source, i) => ({ ...source, number: i + 1, hue: `hue-${i % 8}` }));
}

function textBetween(submission, start, end) {
  submission.slice ??= slicer(submission.text);
  return submission.slice(start, end);
}

function sourcePassage(match) {
  if (!match.peerSpan) return match.passage;
  return textBetween(
    report.submissions[report.sources[match.source].submission],
    ...match.peerSpan,
  );
}

function styleNotJudged({ style }) {
  return style ? style.not_judged : "The style was not examined.";
}

function shortName(name) {
  const inFolder = name.startsWith(report.folder) ? name.slice(report.folder.length) : name;
  return inFolder.replace(new RegExp(report.boilerplate, "g"), "");
}

function linkTo(index) {
  const name = shortName(report.submissions[index].name);
  return el("a", { href: `#submission-${index + 1}` }, nameOf(name));
}

// Browsers may refuse storage to a local file. Decisions then last until the page closes.
function saveDecisions() {
  if (report.exported) return;
  const switched = report.submissions.flatMap((submission, i) =>
    submission.matches.flatMap((match, j) => (match.switched ? [[i, j]] : [])),
  );
  try {
    localStorage.setItem(storageKey, JSON.stringify(switched));
  } catch {}
}

function loadDecisions() {
  if (report.exported) return;
  try {
    for (const [i, j] of JSON.parse(localStorage.getItem(storageKey) ?? "[]")) {
      report.submissions[i].matches[j].switched = true;
    }
  } catch {}
}
