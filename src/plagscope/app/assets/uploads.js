// Getting files from the reader to the server. A file travels as [path, File].

// As in web/receiving.py.
const LARGEST_UPLOAD = 4e9;

async function filesBelow(entry) {
  const result = (call) => new Promise(call);
  if (entry.isFile) return [[entry.fullPath, await result(entry.file.bind(entry))]];
  const reader = entry.createReader();
  const found = [];
  for (let batch; (batch = await result(reader.readEntries.bind(reader))).length;) {
    for (const inner of batch) found.push(...(await filesBelow(inner)));
  }
  return found;
}

async function dropped({ items }) {
  // A drop's items can be asked only before the first wait.
  const given = [...items].filter(({ kind }) => kind === "file");
  const found = given.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? filesBelow(entry) : [[file.name, file]];
  });
  return (await Promise.all(found)).flat();
}

function filePicker(id, take, attributes) {
  const onchange = () => {
    const files = [...input.files].map((file) => [file.webkitRelativePath || file.name, file]);
    input.value = "";
    if (files.length) take(files);
  };
  const input = el("input", { type: "file", id, hidden: "", onchange, ...attributes });
  return input;
}

function dropZone(id, prompt, take) {
  const files = filePicker(id, take, { multiple: "" });
  const folder = filePicker(`${id}-folder`, take, { webkitdirectory: "" });
  const hovering = (isOver) => (event) => {
    event.preventDefault();
    zone.classList.toggle("over", isOver);
  };
  const ondrop = trying(async (event) => {
    hovering(false)(event);
    const found = await dropped(event.dataTransfer);
    if (found.length) take(found);
  });
  const zone = el(
    "div.drop",
    { ondragover: hovering(true), ondragleave: hovering(false), ondrop },
    el("p", prompt),
    el(
      "div.actions",
      button("plain", "Choose files…", () => files.click(), { id: `${id}-choose` }),
      button("link", "or a folder", () => folder.click()),
    ),
    files,
    folder,
  );
  return zone;
}

let uploadsUnderWay = 0;

// `fetch` cannot tell how much it has sent.
function upload(path, files, shown) {
  if (files.reduce((sum, [, file]) => sum + file.size, 0) > LARGEST_UPLOAD) {
    throw new Error(`Not added: an upload may hold ${LARGEST_UPLOAD / 1e9} GB. Send it in parts.`);
  }
  const form = new FormData();
  for (const [name, file] of files) form.append("files", file, name);
  const request = new XMLHttpRequest();
  const step = `Sending ${counted(files.length, "file")}`;
  const tell = ({ loaded = 0, total = 1 }) =>
    refill(
      shown,
      progressOf({
        step: `${step}, per cent`,
        done: Math.floor((100 * loaded) / total),
        total: 100,
      }),
    );
  uploadsUnderWay++;
  tell({});
  return new Promise((resolve, reject) => {
    request.upload.onprogress = tell;
    request.onloadend = () => {
      uploadsUnderWay--;
      refill(shown);
      if (request.status === 200) resolve();
      else reject(new Error(`Not added. ${request.response?.detail ?? UNREACHABLE}`));
    };
    request.open("POST", `/api${path}`);
    request.responseType = "json";
    request.setRequestHeader("Authorization", authorization());
    request.send(form);
  });
}

addEventListener("beforeunload", (event) => uploadsUnderWay && event.preventDefault());
// A file that misses its zone would take the place of the page.
for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault());
