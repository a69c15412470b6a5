// Sources beyond the files: pages by their address, Wikipedia, and the works that are cited.

const ONLINE = {
  wikipedia: [
    "Search Wikipedia",
    "Sends it three words at a time, never a sentence or a name from a cover sheet.",
  ],
  cited: ["Fetch the works that are cited", "Sends the cited addresses, DOIs and arXiv ids."],
};

// `read` gives what a check may fetch. The boxes start empty, as each check must be allowed anew.
function lookupFields(pages = []) {
  const boxes = Object.keys(ONLINE).map((name) =>
    el("input", { type: "checkbox", id: `online-${name}`, value: name }),
  );
  const addresses = el(
    "textarea",
    { id: "pages", rows: 2, placeholder: "https://" },
    pages.join("\n"),
  );
  const option = (box) => {
    const [label, sends] = ONLINE[box.value];
    return el(
      "label.option",
      box,
      el("span", el("strong", `${label}.`), el("span.quiet", ` ${sends}`)),
    );
  };
  const withScheme = (typed) =>
    /^https?:/i.test(typed)
      ? typed.replace(/^\w+/, (scheme) => scheme.toLowerCase())
      : `https://${typed}`;
  const read = () => ({
    online: boxes.filter(({ checked }) => checked).map(({ value }) => value),
    pages: addresses.value.split(/\s+/).filter(Boolean).map(withScheme),
  });
  return {
    options: boxes.map(option),
    pages: field("Web pages to compare with", addresses, "One address a line."),
    read,
  };
}

function lookupCard({ last_lookups, library, zims }) {
  const { options, pages, read } = lookupFields(last_lookups.pages);
  const before =
    last_lookups.online.length > 0 &&
    " The last check did go online: tick again to keep its matches.";
  const offline = zims.length
    ? ["Every check also searches ", joined(zims.map(nameOf), ", "), ", on this machine."]
    : [
        "To search Wikipedia without sending anything, put a ZIM file of it from Kiwix into ",
        el("code", library),
        ".",
      ];
  const node = card(
    "The web",
    el("p.quiet", "Nothing of the submissions leaves this machine unless you tick a box.", before),
    el("div.stack", el("div", options), pages, el("p.quiet", offline)),
  );
  return { node, read };
}
