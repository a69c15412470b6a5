// The first page: the courses with their assignments, and the two ways to begin.

const MANUSCRIPTS = "Manuscripts";

function stateOf({ state, out_of_date, submissions, left_to_read }) {
  if (state === "checking") return el("span.tag", "Checking…");
  if (state === "failed") return el("span.tag.warn", "The check failed");
  if (state === "idle")
    return el("span.tag.warn", submissions ? "Not checked" : "No submissions yet");
  return [
    left_to_read
      ? el("span.tag.counts", `${number(left_to_read)} left to read`)
      : el("span.tag", "Checked"),
    out_of_date && el("span.tag.warn", "Changed since the check"),
  ];
}

function courseCard([course, assignments]) {
  const line = (assignment) => [
    el(
      "a",
      { href: `#assignment/${assignment.id}`, id: `open-${assignment.id}` },
      nameOf(assignment.title),
    ),
    el("span.quiet", `${day(assignment.date)} · ${counted(assignment.submissions, "submission")}`),
    el("span.tags", stateOf(assignment)),
  ];
  const erase = () =>
    askToErase(
      course,
      `Its ${counted(assignments.length, "assignment")} will go, with all files, reports and decisions. So will their passages in other reports.`,
      `/courses?${new URLSearchParams({ name: course })}`,
    );
  return el(
    "section.card",
    el("header.lead", el("h2", nameOf(course)), button("link", "Erase course…", erase)),
    list("ul.lines", assignments.map(line)),
  );
}

function classForm(assignments) {
  const courses = [...new Set(assignments.map(({ course }) => course))];
  const fields = assignmentFields(
    { course: courses.find((each) => each !== MANUSCRIPTS) },
    courses,
  );
  const onsubmit = trying(async (event) => {
    event.preventDefault();
    const { id } = await api("POST", "/assignments", fields.read());
    location.hash = `assignment/${id}`;
  });
  return card(
    "Check a class",
    el("p.quiet", "Name the assignment. You add the files next."),
    el("form.stack", { onsubmit }, fields.nodes, el("button.primary", "Create assignment")),
  );
}

function manuscriptForm() {
  const chosen = { submissions: [], sources: [] };
  const zone = (role, prompt) => {
    const names = el("p.quiet", { role: "status" });
    const take = (files) => {
      chosen[role] = role === "sources" ? [...chosen[role], ...files] : files;
      const { length } = chosen[role];
      refill(
        names,
        length > 3
          ? counted(length, "file")
          : joined(
              chosen[role].map(([name]) => nameOf(name)),
              ", ",
            ),
      );
      start.disabled = !chosen.submissions.length;
    };
    return el("div", dropZone(`manuscript-${role}`, prompt, take), names);
  };
  const [sending, web] = [el("div"), lookupFields()];
  const check = async () => {
    start.disabled = true;
    try {
      const title = chosen.submissions[0][1].name.slice(-200);
      const { id } = await api("POST", "/assignments", {
        course: MANUSCRIPTS,
        title,
        date: today(),
      });
      for (const [role, files] of Object.entries(chosen)) {
        if (files.length) await upload(`/assignments/${id}/${role}`, files, sending);
      }
      await api("POST", `/assignments/${id}/check`, web.read());
      location.hash = `assignment/${id}`;
    } finally {
      start.disabled = false;
    }
  };
  const start = button("primary", "Check manuscript", trying(check), { disabled: "" });
  return card(
    "Check one manuscript",
    el(
      "p.quiet",
      "It is compared with the sources that you add, and with what you have checked before.",
    ),
    el(
      "div.stack",
      zone("submissions", "Drop the manuscript here"),
      zone("sources", "Drop its possible sources here"),
      el("div", web.options),
      sending,
      start,
    ),
  );
}

async function homeView() {
  const first = await api("GET", "/assignments");
  const courses = el("div.stack");
  const draw = (assignments) => {
    redraw(courses, assignments, () =>
      [...Map.groupBy(assignments, ({ course }) => course)].map(courseCard),
    );
    return assignments.some(({ state }) => state === "checking");
  };
  draw(first);
  const welcome =
    "Plagscope shows which passages came from where. It gives you evidence to read, never a verdict.";
  return {
    title: first.length ? "Courses" : "Welcome",
    content: [
      el("h1", { tabindex: -1 }, first.length ? "Courses" : "Welcome"),
      !first.length && el("p.scope", welcome),
      courses,
      el("div.halves", classForm(first), manuscriptForm()),
    ],
    update: async () => draw(await api("GET", "/assignments")),
  };
}
