// Whatever comes from a guest is only ever set as text, or as the source of an <img>.

import { examples } from "./examples.js";

const IMAGE_TYPES = new Map(
  Object.entries({
    gif: "gif",
    jpeg: "jpeg",
    jpg: "jpeg",
    png: "png",
    svg: "svg+xml",
    webp: "webp",
  }),
);
const MAX_FILES_SHOWN = 100;
const MIB = 1 << 20;

const part = (id) => document.getElementById(id);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** Aborts the running call, which the server then cancels. */
let running;
let tabLeavesEditor = false;

function showExample() {
  running?.abort();
  const example = examples[part("example").value];
  for (const id of ["language", "code", "input", "fuel"]) part(id).value = example[id] ?? "";
  clearResult("Ready");
}

function numberLines(failedLine) {
  const lines = part("code")
    .value.split("\n")
    .map((_, index) =>
      element("div", {
        textContent: index + 1,
        className: index + 1 === failedLine ? "failed" : "",
      }),
    );
  part("lines").replaceChildren(...lines, element("br"));
  part("lines").scrollTop = part("code").scrollTop;
}

function clearResult(status) {
  for (const id of ["usage", "output", "error", "value", "files"]) part(id).replaceChildren();
  showStatus(status, "");
  numberLines();
}

function showStatus(text, kind) {
  part("status").textContent = text;
  part("status").dataset.status = kind;
}

/** Keeps the digits of a number that a double would round. */
const parseExactly = (text) =>
  JSON.parse(text, (_key, value, context) =>
    typeof value === "number" && context && String(value) !== context.source
      ? JSON.rawJSON(context.source)
      : value,
  );

function readJob() {
  const amount = (id, unit = 1) => (part(id).value ? Math.round(part(id).value * unit) : undefined);
  const limits = {
    timeoutMs: amount("timeout"),
    memoryBytes: amount("memory", MIB),
    fuel: amount("fuel"),
  };
  try {
    const input = parseExactly(part("input").value.trim() || "null");
    return { language: part("language").value, code: part("code").value, input, limits };
  } catch (error) {
    throw new Error(`The input is not JSON: ${error.message}`);
  }
}

async function* eventsOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const blocks = (rest + read.value).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      const [, name, data] = /^event: (\w+)\ndata: (.*)$/s.exec(block) ?? [];
      if (name) yield [name, data];
    }
  }
}

async function call(signal) {
  const headers = { accept: "text/event-stream", "content-type": "application/json" };
  if (part("key").value) headers.authorization = `Bearer ${part("key").value.trim()}`;
  const response = await fetch("v1/run", {
    method: "POST",
    headers,
    body: JSON.stringify(readJob()),
    signal,
  });
  if (response.status === 401) part("key-field").hidden = false;
  if (!response.ok) throw new Error((await response.json()).detail);
  for await (const [name, data] of eventsOf(response)) {
    if (name === "result") return showResult(JSON.parse(data), parseExactly(data).value);
    if (name === "stdout" || name === "stderr") {
      part("output").append(
        element("span", { className: name, textContent: JSON.parse(data).text }),
      );
      part("output").scrollTop = part("output").scrollHeight;
    }
  }
  throw new Error("The connection ended before the result came.");
}

async function runOrStop() {
  if (running) return running.abort();
  running = new AbortController();
  part("run").textContent = "Stop";
  clearResult("Running");
  try {
    await call(running.signal);
  } catch (error) {
    showStatus(running.signal.aborted ? "Stopped" : "Not run", "failed");
    if (!running.signal.aborted) part("error").textContent = error.message;
  }
  running = undefined;
  part("run").textContent = "Run";
}

function showResult({ status, tier, error, files, usage }, value) {
  showStatus(error?.limit ? `${status}: ${error.limit}` : status, error ? "failed" : "ok");
  part("usage").textContent = [
    tier,
    `${usage.wallMs.toFixed(1)} ms`,
    `${usage.fuel.toLocaleString("en")} fuel`,
    `${(usage.memoryBytes / MIB).toFixed(1)} MiB`,
    `${usage.hostCalls} host calls`,
  ].join(" · ");
  if (error) {
    const place = error.line ? ` (line ${error.line})` : "";
    part("error").textContent = `${error.name}: ${error.message}${place}\n${error.stack ?? ""}`;
    numberLines(error.line);
  } else {
    part("value").textContent = JSON.stringify(value, null, 2);
  }
  const written = Object.entries(files).filter(([, contents]) => contents?.$bytes !== undefined);
  part("files").append(...written.slice(0, MAX_FILES_SHOWN).map(viewOfFile));
  if (written.length > MAX_FILES_SHOWN)
    part("files").append(`and ${written.length - MAX_FILES_SHOWN} more`);
}

function viewOfFile([path, { $bytes }]) {
  const view = element("div");
  const href = `data:application/octet-stream;base64,${$bytes}`;
  view.append(element("a", { textContent: path, download: path, href }));
  const type = IMAGE_TYPES.get(path.split(".").pop().toLowerCase());
  if (type) view.append(element("img", { alt: path, src: `data:image/${type};base64,${$bytes}` }));
  return view;
}

function indentOnTab(event) {
  if (event.key === "Tab" && !event.shiftKey && !tabLeavesEditor) {
    event.preventDefault();
    // Unlike setRangeText, this keeps the history that undo needs.
    document.execCommand("insertText", false, part("language").value === "python" ? "    " : "  ");
  }
  tabLeavesEditor = event.key === "Escape";
}

part("example").append(...Object.keys(examples).map((name) => new Option(name)));
part("example").addEventListener("change", showExample);
part("run").addEventListener("click", runOrStop);
part("code").addEventListener("input", () => numberLines());
part("code").addEventListener("keydown", indentOnTab);
part("code").addEventListener("scroll", () => {
  part("lines").scrollTop = part("code").scrollTop;
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) runOrStop();
});
showExample();
