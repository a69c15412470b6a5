// What the app's views share.

function today() {
  return new Date().toLocaleDateString("sv");
}

function day(date) {
  return new Date(`${date}T12:00`).toLocaleDateString("en-GB", { dateStyle: "medium" });
}

function reportAddress(assignment, view = "") {
  return `/report?assignment=${assignment}${view && `#${view}`}`;
}

function field(label, control, hint) {
  return el("label.field", el("strong", label), control, hint && el("span.quiet", hint));
}

function progressOf({ step, done, total }) {
  const count = total ? `: ${number(done)} of ${number(total)}` : done ? ` (${number(done)})` : "";
  const bar = el("progress", { "aria-label": step, ...(total && { value: done, max: total }) });
  return el("div.progress", bar, el("p.quiet", step + count));
}

// Draws `node` anew only when `value` has changed, and keeps the focus on the same control.
function redraw(node, value, draw) {
  const drawn = JSON.stringify(value);
  if (node.drawn === drawn) return;
  const focus = node.contains(document.activeElement) && document.activeElement.id;
  Object.assign(refill(node, draw(value)), { drawn });
  if (focus) document.getElementById(focus)?.focus({ preventScroll: true });
}

// A form in a dialog. It stays open, with the reason, if `action` fails.
function askInDialog(title, content, label, action, classes = "primary") {
  const problem = el("p.problem", { role: "alert" });
  const submit = el(`button.${classes}`, { id: "confirm" }, label);
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    try {
      await action();
      dialog.close();
      refresh();
    } catch (error) {
      problem.textContent = error.message;
    }
    submit.disabled = false;
  };
  const cancel = button("plain", "Cancel", () => dialog.close());
  const form = el(
    "form.stack",
    { onsubmit },
    el("h2", { id: "dialog-title" }, title),
    content,
    problem,
    el("div.actions", cancel, submit),
  );
  const dialog = el(
    "dialog",
    { "aria-labelledby": "dialog-title", onclose: () => dialog.remove() },
    form,
  );
  document.body.append(dialog);
  dialog.showModal();
}

function askToErase(name, whatGoes, path, after = () => {}) {
  const content = [
    el("p", whatGoes),
    el("p", "This cannot be undone. It does not reach backups, or files that you have downloaded."),
  ];
  const erase = () => api("DELETE", path).then(after);
  askInDialog(["Erase ", nameOf(name), "?"], content, "Erase for good", erase, "primary.danger");
}

// The course, title and date of an assignment, and a function that reads them.
function assignmentFields({ course = "", title = "", date = today() }, courses = []) {
  const text = { required: "", maxlength: 200, dir: "auto", autocomplete: "off" };
  const inputs = {
    course: el("input", { id: "course", value: course, list: "courses", ...text }),
    title: el("input", { id: "title", value: title, ...text }),
    date: el("input", { id: "date", type: "date", value: date, required: "" }),
  };
  const known = courses.map((value) => el("option", { value }));
  const nodes = [
    field("Course", inputs.course),
    el("datalist", { id: "courses" }, known),
    field("Assignment", inputs.title),
    field("Handed in on", inputs.date, "It is compared with every assignment before it."),
  ];
  const read = () =>
    Object.fromEntries(Object.entries(inputs).map(([key, { value }]) => [key, value]));
  return { nodes, read };
}
