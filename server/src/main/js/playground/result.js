// The right half of the page.

import { findNodeAtLocation, format, parseTree } from "jsonc-parser";
import { Console } from "./console.js";
import { viewOfDisplay, viewOfFile, viewOfText } from "./guest-content.js";
import { element, part } from "./page.js";

const MAX_ITEMS_SHOWN = 100;
const MAX_INDENTED_CHARS = 100_000;

export const printed = new Console(part("output"), part("output-note"));

export function showStatus(text, kind, explanation = "") {
  part("status").textContent = text;
  part("status").dataset.status = kind;
  part("error").textContent = explanation;
  printed.draw();
}

export function clearResult(status) {
  for (const id of ["usage", "displays", "value", "files"]) part(id).replaceChildren();
  printed.clear();
  showStatus(status, "");
}

/** Works on the text, since parsing it would reorder its keys and round its numbers. */
function valueIn(result) {
  const { offset, length } = findNodeAtLocation(parseTree(result), ["value"]);
  const value = result.slice(offset, offset + length);
  if (length > MAX_INDENTED_CHARS) return value;
  let indented = "";
  let end = 0;
  for (const edit of format(value, undefined, { insertSpaces: true, tabSize: 2 })) {
    indented += value.slice(end, edit.offset) + edit.content;
    end = edit.offset + edit.length;
  }
  return indented + value.slice(end);
}

function showItems(id, items, viewOf) {
  part(id).append(...items.slice(0, MAX_ITEMS_SHOWN).map(viewOf));
  const more = items.length - MAX_ITEMS_SHOWN;
  if (more > 0) part(id).append(element("p", {}, `and ${more} more`));
}

/** Takes the text of a result, and returns the line at which the program failed. */
export function showResult(result) {
  const { status, tier, error, outputs, files, usage, value } = JSON.parse(result);
  part("usage").textContent = [
    tier,
    `${usage.wallMs.toFixed(1)} ms`,
    `${usage.fuel.toLocaleString("en")} fuel`,
    `${(usage.memoryBytes / 2 ** 20).toFixed(1)} MiB`,
    `${usage.hostCalls} host calls`,
  ].join(" · ");
  showItems("displays", outputs, viewOfDisplay);
  showItems("files", Object.entries(files), viewOfFile);
  if (!error) {
    if (value !== null) part("value").append(viewOfText(valueIn(result), "value.json"));
    showStatus(status, "ok");
    return null;
  }
  const place = error.line ? ` (line ${error.line})` : "";
  showStatus(
    error.limit ? `${status}: ${error.limit}` : status,
    "failed",
    `${error.name}: ${error.message}${place}\n${error.stack ?? ""}`,
  );
  return error.line;
}
