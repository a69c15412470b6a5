// A submission's text, with its matches, disguises and style hints marked.

// The browser lays out only the blocks in view, which keeps a book responsive.
const BLOCK_CHARACTERS = 6000;

// Where blocks begin: at each page, and at the end of a line or word when one grows long.
function blockStarts(submission) {
  const pages = [0, ...submission.pageStarts, submission.characters];
  const starts = new Set();
  pages.slice(0, -1).forEach((page, i) => {
    for (let start = page; start < pages[i + 1];) {
      starts.add(start);
      if (start + BLOCK_CHARACTERS >= pages[i + 1]) break;
      const half = start + BLOCK_CHARACTERS / 2;
      const tail = textBetween(submission, half, start + BLOCK_CHARACTERS);
      const cut = tail.lastIndexOf("\n") + 1 || tail.lastIndexOf(" ") + 1 || tail.length;
      start = half + [...tail.slice(0, cut)].length;
    }
  });
  return starts;
}

// Gives the range that holds an offset. Ranges are sorted by start, and offsets only grow.
function follower(ranges) {
  let i = 0;
  return (offset) => {
    while (i < ranges.length && ranges[i].end <= offset) i++;
    return ranges[i]?.start <= offset ? ranges[i] : null;
  };
}

// `pieces` maps each match, hint and kind of disguise to the elements that show it.
function markedText(submission, sourceOf, open) {
  const { matches, characters, pageStarts } = submission;
  const hints = submission.style?.passages ?? [];
  const disguises = submission.disguises
    .flatMap((disguise) => disguise.spans.map(([start, end]) => ({ start, end, disguise })))
    .sort((one, other) => one.start - other.start);
  const starts = blockStarts(submission);
  const edges = [matches, hints, disguises].flat().flatMap(({ start, end }) => [start, end]);
  const cuts = Array.from(new Set([...starts, ...edges, characters])).sort(
    (one, other) => one - other,
  );
  const [matchAt, hintAt, disguiseAt] = [matches, hints, disguises].map(follower);
  const pageAt = new Map(pageStarts.map((start, i) => [start, i + 1]));

  const node = el(starts.size > 20 ? "article.text.long" : "article.text", {
    "aria-label": "The text",
  });
  const pieces = new Map();
  const wrap = (thing, element) => {
    if (!pieces.has(thing)) pieces.set(thing, []);
    pieces.get(thing).push(element);
    return element;
  };
  let block;
  cuts.slice(0, -1).forEach((start, i) => {
    if (pageAt.size > 1 && pageAt.has(start))
      node.append(el("p.page-break", `Page ${pageAt.get(start)}`));
    if (starts.has(start)) node.append((block = el("div.block", { dir: "auto" })));
    const [match, hint, hidden] = [matchAt(start), hintAt(start), disguiseAt(start)];
    let piece = textBetween(submission, start, cuts[i + 1]);
    if (hidden) {
      const { kind } = hidden.disguise;
      const classes = kind.startsWith("zero") ? "span.disguise.invisible" : "span.disguise";
      piece = wrap(hidden.disguise, el(classes, { title: capitalised(kind) }, piece));
    }
    if (hint) {
      if (!pieces.has(hint)) block.append(wrap(hint, hintBadge(hints.indexOf(hint))));
      piece = wrap(hint, el("span.hint", piece));
    }
    if (match) {
      const source = sourceOf(match);
      if (!pieces.has(match)) {
        const label = `Match ${matches.indexOf(match) + 1}, source ${source.number}: ${source.name}`;
        const attributes = { "data-label": source.number, "aria-label": label };
        block.append(
          wrap(
            match,
            button(`badge.${source.hue}`, "", () => open(match), attributes),
          ),
        );
      }
      const onclick = (event) => getSelection().isCollapsed && open(match, event.clientY);
      piece = wrap(match, el(`mark.${source.hue}`, { onclick }, piece));
    }
    block.append(piece);
  });
  return { node, pieces };
}

function hintBadge(index) {
  return el("span.badge.of-style", { "data-label": `S${index + 1}` });
}
