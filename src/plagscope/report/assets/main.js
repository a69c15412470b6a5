// Chooses the view from the address, and passes keys and printing on to it.

// What an export starts from: this page before anything is drawn, without its data.
dataElement.textContent = "";
const blankPage = document.documentElement.cloneNode(true);
let view = null;

function showView() {
  view?.leave?.();
  const index = report.exported ? 0 : Number(/^#submission-(\d+)$/.exec(location.hash)?.[1]) - 1;
  view = index in report.submissions ? submissionView(index) : overview();
  document.title = `${view.title} · Plagscope`;
  const app = refill(document.getElementById("app"), view.nodes);
  app.querySelector("h1").focus({ preventScroll: true });
  scrollTo(0, view.scroll ?? 0);
}

addEventListener("keydown", (event) => {
  const action = view.keys[event.key?.toLowerCase()];
  const busy =
    event.ctrlKey || event.metaKey || event.altKey || event.target.closest?.("#search, dialog");
  if (!action || busy) return;
  event.preventDefault();
  action();
});
addEventListener("hashchange", showView);
addEventListener("beforeprint", () => view.beforePrint?.());
history.scrollRestoration = "manual";
loadDecisions();
showView();
