// One assignment: its files, its check, and the way to its report.

// `lookups` gives what the next check may fetch.
function nextStep(state, lookups) {
  const { id, submissions, checked_at, out_of_date, left_to_read } = state;
  const asking = (method, query = "") =>
    trying(() => api(method, `/assignments/${id}/check${query}`, lookups()).then(refresh));
  const check = (label) => button("primary", label, asking("POST"), { id: "check" });
  const only = state.texts.filter(({ role }) => role === "submission");
  const view = only.length === 1 && only[0].address ? `submission/${only[0].address}` : "";
  const report = (classes, label) =>
    checked_at && el(`a.${classes}`, { href: reportAddress(id, view), id: "report" }, label);
  const last = report("plain", "Read the last report");
  const isArriving = state.uploads.some(({ role }) => role === "submission");

  if (state.state === "checking") {
    const cancel = button("plain", "Cancel", asking("DELETE"), { id: "cancel" });
    return ["Checking…", "You can leave this page. The check goes on.", [last, cancel]];
  }
  if (state.state === "failed")
    return ["The check failed", state.error, [last, check("Try again")]];
  if (!submissions && !isArriving) {
    return ["Add the submissions", "Drop the class’s work below. Then you can check it.", []];
  }
  if (!checked_at) return ["Not checked yet", comparedWith(state), [check("Check now")]];
  if (out_of_date) {
    const why = "The last report does not cover what has come in or changed since.";
    return ["Something has changed", why, [last, check("Check now")]];
  }
  const left = left_to_read
    ? `${counted(left_to_read, "submission")} left to read`
    : "Checked, with no match left to read";
  const again = button("plain", "Check everything again", asking("POST", "?everything=true"));
  return [left, `Checked ${moment(checked_at)}.`, [again, report("primary", "Read the report")]];
}

function comparedWith({ texts, submissions, earlier_submissions, zims }) {
  const sources = texts.filter(({ role, words }) => role === "source" && words).length;
  const parts = [
    submissions > 1 && "each other",
    sources && counted(sources, "source"),
    earlier_submissions && counted(earlier_submissions, "earlier submission"),
    ...zims,
  ].filter(Boolean);
  if (!parts.length)
    return "There are no other files to compare with. Add sources, or tick the web below.";
  return `Submissions are compared with ${new Intl.ListFormat("en-GB").format(parts)}.`;
}

function checkCard(state, lookups) {
  const [title, about, actions] = nextStep(state, lookups);
  const unread = state.texts.filter(({ problem }) => problem).length;
  const gaps =
    unread > 0 && el("span.tag.warn", `${counted(unread, "file")} not read, or not in full`);
  return [el("div", el("h2", title, " ", gaps), el("p.quiet", about)), el("div.actions", actions)];
}

function changesCard({ id, texts }) {
  const line = (text) => [
    el("a", { href: reportAddress(id, `submission/${text.address}`) }, titleOf(text)),
    el("span", text.change),
  ];
  const changed = texts.filter(({ change }) => change);
  return (
    changed.length > 0 &&
    el(
      "section.card",
      { id: "changes" },
      el("h2", "Whose results the last check changed"),
      el("div.scrolling", list("ul.lines", changed.map(line))),
    )
  );
}

function assignmentHeading(state) {
  const path = `/assignments/${state.id}`;
  const edit = () => {
    const fields = assignmentFields(state);
    askInDialog("Edit the assignment", fields.nodes, "Save", () => api("PUT", path, fields.read()));
  };
  const goes =
    "Its files, report and decisions will go, and so will its passages in other reports.";
  const erase = () => askToErase(state.title, goes, path, () => (location.hash = ""));
  return [
    el(
      "div",
      el("h1", { tabindex: -1, id: "heading" }, nameOf(state.title)),
      el("p.scope", nameOf(state.course), ` · ${day(state.date)}`),
    ),
    el(
      "div.actions",
      button("plain", "Edit…", edit, { id: "edit" }),
      button("plain", "Erase…", erase, { id: "erase" }),
    ),
  ];
}

async function assignmentView(id) {
  const [heading, check, progress] = [
    el("div.lead"),
    el("div.lead", { role: "status" }),
    el("div"),
  ];
  const [questions, changes, note] = [
    el("div.stack"),
    el("div"),
    el("p.quiet", { role: "status" }),
  ];
  const first = await api("GET", `/assignments/${Number(id)}`);
  const [sections, web] = [fileSections(first.id), lookupCard(first)];

  function draw(state) {
    const { course, title, date, texts, uploads, progress: step, ...rest } = state;
    redraw(heading, [course, title, date], () => assignmentHeading(state));
    redraw(check, [rest, texts, uploads.length], () => checkCard(state, web.read));
    redraw(progress, step, () => step && progressOf(step));
    redraw(questions, state.questions, questionCards);
    redraw(changes, texts, () => changesCard(state));
    note.textContent =
      state.last_upload && !uploads.length ? `The last upload: ${state.last_upload}.` : "";
    for (const section of sections) section.update(state);
    return state.state === "checking" || uploads.some(({ error }) => !error);
  }
  draw(first);
  const [work, ...given] = sections.map(({ node }) => node);
  return {
    title: first.title,
    content: [
      heading,
      el("section.card.next-step", check, progress),
      questions,
      changes,
      note,
      el("div.halves.uneven", work, el("div.stack", given, web.node)),
    ],
    update: async () => draw(await api("GET", `/assignments/${first.id}`)),
  };
}
