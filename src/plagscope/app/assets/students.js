// Everyone whose work the workspace holds, so that any one of them can be erased.

const STUDENTS_SHOWN = 200;

async function studentsView() {
  let students, titles;
  const lines = el("div");
  const search = el("input", {
    type: "search",
    id: "search",
    placeholder: "Search names",
    "aria-label": "Search",
    oninput: () => draw(),
  });

  function line({ id, name, assignments }) {
    const goes = `Their work in ${counted(assignments.length, "assignment")} will go, with the decisions on it. So will their passages in other students’ reports.`;
    const links = assignments.map((key) =>
      el("a", { href: `#assignment/${key}` }, nameOf(titles.get(key) ?? "")),
    );
    return [
      el("div", el("strong", nameOf(name)), el("p.quiet", joined(links, ", "))),
      button("link", "Erase…", () => askToErase(name, goes, `/students/${id}`), {
        id: `erase-${id}`,
      }),
    ];
  }

  function draw() {
    const found = students.filter(({ name }) => holdsEveryWord(searchable(name), search.value));
    const none = students.length
      ? "Nobody has that name."
      : "Students appear here once you add submissions to an assignment.";
    redraw(lines, [found, none], () => [
      list("ul.lines", found.slice(0, STUDENTS_SHOWN).map(line)),
      !found.length && el("p.quiet", none),
      found.length > STUDENTS_SHOWN &&
        el("p.quiet", `Search to find the other ${number(found.length - STUDENTS_SHOWN)}.`),
    ]);
  }

  async function update() {
    const [assignments, all] = await Promise.all([
      api("GET", "/assignments"),
      api("GET", "/students"),
    ]);
    [students, titles] = [all, new Map(assignments.map(({ id, title }) => [id, title]))];
    draw();
  }
  await update();
  const about =
    "Someone who stands here twice is not known to be one person. Erase both, or join them with “Whose…” on an assignment’s page.";
  return {
    title: "Students",
    content: [
      el("div.lead", el("h1", { tabindex: -1 }, "Students"), search),
      el("p.scope", about),
      el("section.card", lines),
    ],
    update,
  };
}
