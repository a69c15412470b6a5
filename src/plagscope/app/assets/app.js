// Chooses the view from the address, and keeps it up to date.
//
// A view has a `title`, `content`, and `update`, which says whether something is under way.

const VIEWS = new Map([
  ["", homeView],
  ["assignment", assignmentView],
  ["students", studentsView],
]);
const BUSY_MILLISECONDS = 600;
const IDLE_MILLISECONDS = 5000;

const banner = el("div", { role: "status" });
let shown = null;
let nextLook;

function masthead(kind) {
  const tab = (label, href, isCurrent) =>
    el("a", { href, "aria-current": isCurrent ? "page" : null }, label);
  const tabs = [
    tab("Courses", "#", kind !== "students"),
    tab("Students", "#students", kind === "students"),
  ];
  const home = el("a.way-back", { href: "#" }, brand());
  return el(
    "header.masthead",
    el("div.page", home, el("nav.tabs", tabs), el("div.actions", themeButton())),
  );
}

function bannerOf({ preparing, problem }) {
  if (problem) return el("div.notices", problem);
  const meanwhile = el("p", el("strong", "Getting ready."), " You can add files meanwhile.");
  return preparing && el("div.card", meanwhile, progressOf(preparing));
}

async function refresh() {
  const view = shown;
  let status = {};
  let isBusy = false;
  try {
    [status, isBusy] = await Promise.all([api("GET", "/status"), view?.update?.()]);
  } catch (error) {
    status.problem = view === shown && error.message;
  }
  redraw(banner, status, bannerOf);
  clearTimeout(nextLook);
  nextLook = setTimeout(
    refresh,
    isBusy || status.preparing ? BUSY_MILLISECONDS : IDLE_MILLISECONDS,
  );
}

async function showView() {
  const route = location.hash;
  const [kind, id] = route.slice(1).split("/");
  shown = null;
  const view = await (VIEWS.get(kind) ?? homeView)(id).catch(({ message }) => ({
    title: "Cannot be shown",
    content: [el("h1", { tabindex: -1 }, "This cannot be shown"), el("p.scope", message)],
  }));
  if (route !== location.hash) return;
  shown = view;
  document.title = `${view.title} · Plagscope`;
  refill(
    document.getElementById("app"),
    masthead(kind),
    el("main.page.stack", banner, view.content),
  );
  document.querySelector("h1").focus();
  refresh();
}

addEventListener("hashchange", showView);
showView();
