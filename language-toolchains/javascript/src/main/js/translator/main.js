// Parses and rewrites source for main.js. It has a snapshot of its own, so that the parser weighs
// on no call that does without it.

import { rewriteCell, rewriteTypedCell } from "./cell.js";
import { commonJsExports } from "./commonjs-exports.js";
import { endingOf, rewriteProgram } from "./rewrite.js";
import { addTicks } from "./ticks.js";
import { stripCellTypes, stripProgramTypes, stripTypes } from "./typescript.js";

const TASKS = {
  addTicks,
  commonJsExports,
  endingOf,
  rewriteCell,
  rewriteProgram,
  rewriteTypedCell,
  stripCellTypes,
  stripProgramTypes,
  stripTypes,
};

/** Answers `{ task, source }` with the task's result, or with `{ message, line, column }`. */
export function translate(requestText) {
  const { task, source } = JSON.parse(requestText);
  try {
    return JSON.stringify(TASKS[task](source));
  } catch (error) {
    const message = error.message.replace(/ \(\d+:\d+\)$/, "");
    // Acorn counts columns from 0, and Sucrase from 1.
    const column = (error.loc?.column ?? 0) + ("raisedAt" in error ? 1 : 0);
    return JSON.stringify({ message, line: error.loc?.line ?? 1, column });
  }
}
