// The whole text at a glance: where the matches fall, and how the style runs.

const CURVE_COLUMNS = 400;

function styleCurve(submission) {
  if (styleNotJudged(submission) || !submission.style.curve.length) return null;
  const x = (offset) => (CURVE_COLUMNS * offset) / submission.characters;
  // A column keeps its highest point, so that no peak of a long text is lost.
  const heights = new Map();
  for (const [offset, height] of submission.style.curve) {
    const column = Math.round(x(offset));
    heights.set(column, Math.max(height, heights.get(column) ?? 0));
  }
  const points = Array.from(heights, ([column, height]) => [column, (96 - 90 * height).toFixed(1)]);
  const line = `M0,${points[0][1]}L${points.join("L")}H${CURVE_COLUMNS}`;
  const label = "How unusual the style is, from the start of the text to its end";
  return svg(
    "svg",
    {
      class: "curve",
      viewBox: `0 0 ${CURVE_COLUMNS} 100`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": label,
    },
    submission.style.passages.map(({ start, end }) =>
      svg("rect", { x: x(start), width: x(end - start), height: 100 }),
    ),
    svg("path", { class: "area", d: `${line}V100H0Z` }),
    svg("path", { class: "line", d: line }),
  );
}

// The ticks repeat the badges in the text, so the keyboard skips them.
function strip(submission, sourceOf, open, reveal) {
  const place = ({ start, end }) => ({
    left: cssPercent(start / submission.characters),
    width: cssPercent((end - start) / submission.characters),
  });
  const tick = (classes, label, title, span, onclick) =>
    button(classes, el("span", label), onclick, { style: place(span), title, tabindex: -1 });
  const ticks = new Map(
    submission.matches.map((match) => {
      const source = sourceOf(match);
      return [
        match,
        tick(`tick.${source.hue}`, `${source.number}`, source.name, match, () => open(match)),
      ];
    }),
  );
  const curve = styleCurve(submission);
  const hints = (submission.style?.passages ?? []).map((hint, i) =>
    tick("tick.of-style", `S${i + 1}`, hint.habits.join("; "), hint, () => reveal(hint)),
  );
  const rows = [
    !styleOnly && [el("span", "Matches"), el("div.track", [...ticks.values()])],
    curve && [
      el("span", styleOnly ? "Style" : "Style hint"),
      el("div.track.of-style", curve, hints),
    ],
  ];
  return { node: rows.some(Boolean) && el("div.strip", rows), ticks };
}
