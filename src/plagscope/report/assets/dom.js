// Building elements. Strings only ever become text nodes, never markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(node.style, value);
    else node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

// el("p.note", {id: "x"}, "text", [more]): the attributes are optional; falsy children are skipped.
function el(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  return fill(node, rest[0]?.constructor === Object ? rest.shift() : {}, rest);
}

function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function refill(node, ...children) {
  node.replaceChildren();
  return fill(node, {}, children);
}

function button(classes, label, onclick, attributes = {}) {
  return el(`button.${classes}`, { type: "button", onclick, ...attributes }, label);
}

function card(title, ...children) {
  return el("section.card", el("h2", title), children);
}

function list(classes, items) {
  return el(
    classes,
    items.filter(Boolean).map((item) => el("li", item)),
  );
}

function joined(items, separator) {
  return items.filter(Boolean).map((item, i) => [i > 0 && separator, item]);
}

// Isolated, so that a right-to-left name cannot reorder the words around it.
function nameOf(name) {
  return el(
    "bdi.name",
    name.split(/(?<=[/_])/).map((part, i) => [i > 0 && el("wbr"), part]),
  );
}

// An address that a server gave could be a script's.
function outsideLink(href, label) {
  return /^https?:\/\//i.test(href)
    ? el("a", { href, target: "_blank", rel: "noreferrer" }, label)
    : label;
}

function cssPercent(share) {
  return `${share * 100}%`;
}

function brand() {
  const path = "M10.5 3a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15zM16 16l5 5M7.5 9h6M7.5 12h4";
  const logo = svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: path }),
  );
  return el("span.brand", logo, el("strong", "Plagscope"));
}

// Stays until it is closed, as it says that something was not done.
function alertWith(message) {
  const alerts = document.getElementById("alerts");
  const close = button("plain", "Close", () => refill(alerts));
  refill(alerts, el("div", el("p", message), close));
}

function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// For conveniences only: a browser may refuse storage to a local file.
function remembered(storage, key, fallback) {
  try {
    return JSON.parse(window[storage].getItem(`plagscope:${key}`)) ?? fallback;
  } catch {
    return fallback;
  }
}

function remember(storage, key, value) {
  try {
    window[storage].setItem(`plagscope:${key}`, JSON.stringify(value));
  } catch {}
}
