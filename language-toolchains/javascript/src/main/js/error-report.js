// Describes an uncaught error to the host, with the program's own frames and none of ours.

import { mainFile } from "./main-file.js";

const MAX_TEXT = 8000;
const EXCERPT_REACH = 100;
const FOREIGN_FRAME =
  /\((?:native|(?:cloche:|node:|\[eval])[^)]*)\)$|at (?:cloche:|node:|\[eval])|launcher\.cjs/;
const PLACE = /^(.*?):(\d+)(?::(\d+))?\)?$/gm;

/** The JSON that the host's `fail` takes. `inspect` shows a thrown value that is no error. */
export function describeError(thrown, inspect) {
  try {
    const isError = thrown instanceof Error || typeof thrown?.message === "string";
    if (!isError) return describe("Error", typeof thrown === "string" ? thrown : inspect(thrown));
    const stack = excerptAt(userPlaceOf(thrown)) + userFramesOf(thrown) || undefined;
    return describe(nameOf(thrown), String(thrown.message), userLineOf(thrown), stack);
  } catch {
    return describe("Error", "The program threw a value that cannot be described.");
  }
}

/** The innermost line of the main program in an error's stack. */
export const userLineOf = (error) => userPlaceOf(error)?.line;

function userPlaceOf(error) {
  for (const [, start, line, column] of userFramesOf(error).matchAll(PLACE)) {
    const names = [mainFile.name, mainFile.folder + mainFile.name];
    if (names.some((name) => start.endsWith(`(${name}`) || start.endsWith(` ${name}`)))
      return { line: Number(line), column: Number(column) };
  }
}

/** The line where the program failed, with a mark under the column, as Node shows it. */
function excerptAt({ line, column } = {}) {
  const text = column > 0 && mainFile.text.split("\n", line)[line - 1];
  if (!text || column > text.length + 1) return "";
  const start = Math.max(0, column - EXCERPT_REACH);
  const indent = text.slice(start, column - 1).replace(/[^\t]/g, " ");
  return `${text.slice(start, column + EXCERPT_REACH).trimEnd()}\n${indent}^\n`;
}

/** An error that looks as if the interpreter had found it at that place. */
export function syntaxError(message, file, line, column) {
  return Object.defineProperty(new SyntaxError(message), "stack", {
    value: `SyntaxError: ${message}\n    at ${file}:${line}${column ? `:${column}` : ""}`,
  });
}

function userFramesOf(error) {
  if (typeof error.stack !== "string") return "";
  const isUserFrame = (line) => line.startsWith("    at ") && !FOREIGN_FRAME.test(line);
  const frames = error.stack.split("\n").filter(isUserFrame);
  // Unlike V8, the interpreter counts the error's own constructors among its frames.
  const constructors = [];
  for (let type = error.constructor; type?.name; type = Object.getPrototypeOf(type)) {
    constructors.push(`    at ${type.name} (`);
  }
  while (frames.length > 1 && constructors.some((start) => frames[0].startsWith(start))) {
    frames.shift();
  }
  return frames.map(withOwnColumn).join("\n");
}

function withOwnColumn(frame) {
  const place = `${mainFile.name}:1:`;
  const [before, after] = frame.split(place);
  if (after === undefined) return frame;
  return before + place + after.replace(/\d+/, (column) => Math.max(1, column - mainFile.shift));
}

/** A subclass that sets no name of its own is known by its class. */
function nameOf(error) {
  const name = String(error.name ?? "Error");
  return name === "Error" && error instanceof Error ? error.constructor?.name || name : name;
}

function describe(name, message, line, stack) {
  return JSON.stringify({
    name: cut(name),
    message: cut(message),
    line,
    stack: stack && cut(stack),
  });
}

const cut = (text) => (text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}...` : text);
