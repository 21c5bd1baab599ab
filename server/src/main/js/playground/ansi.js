// Text with a terminal's escapes, as elements.
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: they are what it looks for.

import { element } from "./page.js";

const OTHER_ESCAPES =
  /\x1b(?:\[[0-?]*[ -/]*[@-ln-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|\([0-~]|\[[\d;]*$)/g;
const STYLES = /\x1b\[[\d;:]*m/g;
const NAMES = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

function cssOf({ type, name, index, rgb }) {
  if (type === "rgb") return `rgb(${rgb.map(Number).join(" ")})`;
  if (type === "named") return `var(--${name.replace("bright", "").toLowerCase()})`;
  if (index < 16) return `var(--${NAMES[index % 8]})`;
  if (index >= 232) return cssOf({ type: "rgb", rgb: Array(3).fill(8 + 10 * (index - 232)) });
  const levels = [36, 6, 1].map((step) => Math.floor((index - 16) / step) % 6);
  return cssOf({ type: "rgb", rgb: levels.map((level) => level && 55 + 40 * level) });
}

export function spanOf({ value, foreground, background, decorations, stream }) {
  const span = element("span", { className: [stream, ...decorations].join(" ") }, value);
  if (foreground) span.style.color = cssOf(foreground);
  if (background) span.style.backgroundColor = cssOf(background);
  return span;
}

/** A carriage return starts its line again, as progress bars expect. Its colours stay in force. */
function lastVersionOf(line) {
  const versions = line.split("\r").filter(Boolean);
  const last = versions.pop() ?? "";
  return (versions.join("").match(STYLES) ?? []).join("") + last;
}

/** The parser knows no parts after a colon. Any kind of underline is drawn as a plain one. */
function withoutColons(parameter) {
  const [code, kind, ...rest] = parameter.split(":");
  if (kind === undefined) return code || "0";
  if (code === "4") return kind === "0" ? "24" : "4";
  // Red, green and blue may follow the name of a colour space.
  if (code === "38" || code === "48") return [code, kind, ...rest.slice(-3)].join(";");
  return "";
}
const inPlainForm = (style) =>
  `\x1b[${style.slice(2, -1).split(";").map(withoutColons).join(";")}m`;

export const asTerminalShows = (text) =>
  text
    .replace(OTHER_ESCAPES, "")
    .replace(STYLES, inPlainForm)
    .split(/\r?\n/)
    .map(lastVersionOf)
    .join("\n");
