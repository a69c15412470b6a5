// Building elements, and wording figures. Strings only ever become text nodes, never markup.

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

// Isolated, so that a right-to-left name cannot reorder the words around it.
function nameOf(name) {
  return el(
    "bdi.name",
    name.split(/(?<=[/_])/).map((part, i) => [i > 0 && el("wbr"), part]),
  );
}

function number(value) {
  return value.toLocaleString("en");
}

function counted(value, one, many = `${one}s`) {
  return `${number(value)} ${value === 1 ? one : many}`;
}

function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

// Never rounds something to nothing, nor a part to the whole.
function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  if (share >= 0.995 && share < 1) return ">99%";
  return `${Math.round(share * 100)}%`;
}

function cssPercent(share) {
  return `${share * 100}%`;
}

// Offsets count code points, as Python does, while JavaScript's strings count UTF-16 units.
function slicer(text) {
  const wide = Array.from(text.matchAll(/[\u{10000}-\u{10ffff}]/gu), (found, i) => found.index - i);
  const unitAt = (offset) => {
    let low = 0;
    for (let high = wide.length; low < high;) {
      const middle = (low + high) >> 1;
      if (wide[middle] < offset) low = middle + 1;
      else high = middle;
    }
    return offset + low;
  };
  return (start, end) => text.slice(unitAt(start), unitAt(end));
}
