// Views of what a guest has made. All of it is hostile: pictures, SVG included, are only ever the
// source of an <img>, and HTML is cleaned and then put in a frame that can run and load nothing.

import DOMPurify from "dompurify";
import { downloadLink, element } from "./page.js";

const MAX_TEXT_CHARS = 100_000;
const MAX_HTML_CHARS = 1_000_000;
const MAX_PREVIEW_BYTES = 16 * 1024;
const IMAGE_TYPES = new Map([
  ...["gif", "jpeg", "png", "webp"].map((name) => [name, `image/${name}`]),
  ["jpg", "image/jpeg"],
  ["svg", "image/svg+xml"],
]);
const FRAME_HEAD = `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
  body { margin: 8px; font: 14px system-ui, sans-serif }
  table { border-collapse: collapse; border: 0 }
  td, th { padding: 4px 12px; border: 0; border-bottom: 1px solid #d5dad6; text-align: right }
</style>`;

const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

export function viewOfText(text, fileName) {
  const view = element("pre", { tabIndex: 0 }, text.slice(0, MAX_TEXT_CHARS));
  if (text.length <= MAX_TEXT_CHARS) return view;
  const link = downloadLink("Download it", fileName, () => text);
  return element("div", {}, view, element("p", {}, "Only the start is shown. ", link));
}

/** SVG that was written for a page has none, and an <img> needs it. */
const withNamespace = (svg) =>
  svg.replace(/<svg(?![^<>]*\sxmlns\s*=)/, '<svg xmlns="http://www.w3.org/2000/svg"');

function viewOfPicture(type, contents, alt) {
  const data = contents.$bytes
    ? `;base64,${contents.$bytes}`
    : `,${encodeURIComponent(withNamespace(String(contents)).toWellFormed())}`;
  return element("img", { alt, src: `data:${type}${data}` });
}

function viewOfHtml(html) {
  const frame = element("iframe", { title: "Displayed HTML" });
  // The page may measure it, which is safe only because it has no scripts.
  frame.sandbox = "allow-same-origin";
  const forbidden = { FORBID_TAGS: ["form"], FORBID_ATTR: ["href", "xlink:href"] };
  frame.srcdoc = FRAME_HEAD + DOMPurify.sanitize(html, { ...forbidden, FORCE_BODY: true });
  frame.addEventListener("load", () => {
    frame.height = frame.contentDocument.documentElement.offsetHeight + 2;
  });
  return frame;
}

/** Shows the richest of an output's forms. */
export function viewOfDisplay(forms) {
  const text = String(forms["text/plain"] ?? "");
  const picture = [...IMAGE_TYPES.values()].find((type) => forms[type]);
  if (picture) return viewOfPicture(picture, forms[picture], text.slice(0, 200));
  const html = forms["text/html"];
  if (typeof html === "string" && html.length <= MAX_HTML_CHARS) return viewOfHtml(html);
  return viewOfText(String(forms["text/markdown"] ?? forms["text/latex"] ?? text), "display.txt");
}

function previewOf(path, contents) {
  const type = IMAGE_TYPES.get(path.split(".").pop().toLowerCase());
  if (!contents.$bytes) return [" (empty)"];
  if (type) return [viewOfPicture(type, contents, path)];
  const start = contents.$bytes.slice(0, 4 * Math.ceil(MAX_PREVIEW_BYTES / 3));
  const text = new TextDecoder().decode(bytesOf(start), { stream: true });
  if (text.includes("\0")) return [];
  return [viewOfText(start.length < contents.$bytes.length ? `${text}…` : text)];
}

export function viewOfFile([path, contents]) {
  if (contents === null) return element("div", {}, `${path} (deleted)`);
  const link = downloadLink(path, path.split("/").pop(), () => bytesOf(contents.$bytes));
  return element("div", {}, link, ...previewOf(path, contents));
}
