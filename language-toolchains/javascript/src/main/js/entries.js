// The ways in which the host starts a call. Each takes the source or a function's name, whether the
// language is TypeScript, the input's JSON and the bindings' names, and returns as `resume` does.

import { installBindings } from "./bindings.js";
import { hasRun, run } from "./event-loop.js";
import { fail, finish, forgetPrinting } from "./host.js";
import { mainFile } from "./main-file.js";
import { nameMainFile, placeScript, renewMainExports } from "./modules/index.js";
import { renewProcess } from "./platform/process.js";
import { beginLoading, endLoading, functionNamed, runBatch } from "./prepared.js";
import {
  compileProgram,
  encodeResult,
  loadCell,
  runAsScript,
  runCell,
  runProgram,
} from "./program.js";
import { forgetRandomBatch } from "./random.js";
import { reportOf } from "./report.js";
import { decode, encode } from "./values.js";

const AS_PROGRAM = { encode: encodeResult, lasts: false };
const AS_CELL = { encode: encodeResult, lasts: true };
const AS_LOADING = { encode: endLoading, lasts: true };
const AS_FUNCTION = { encode, lasts: false };

let cellCount = 0;
let lastInput = null;

/** Compiles a program, and runs none of it. */
export function check(source, isTypeScript) {
  if (isTypeScript) nameMainFile("main.ts");
  try {
    compileProgram(source, isTypeScript);
    finish("null", 0);
  } catch (error) {
    fail(reportOf(error));
  }
}

export function start(source, isTypeScript, inputText, functionNames) {
  if (isTypeScript) nameMainFile("main.ts");
  enterProgram(inputText, functionNames);
  return run(() => runProgram(source, isTypeScript), AS_PROGRAM);
}

export function startScript(source, isTypeScript, inputText, functionNames, path) {
  placeScript(path);
  enterProgram(inputText, functionNames);
  return run(() => runAsScript(source, isTypeScript), AS_PROGRAM);
}

/** Each cell has a name of its own, so that an error's line is one of this call's code. */
export function startCell(source, isTypeScript, inputText, functionNames) {
  mainFile.name = `cell-${++cellCount}.${isTypeScript ? "ts" : "js"}`;
  enterProgram(inputText, functionNames);
  return run(() => runCell(source, isTypeScript), AS_CELL);
}

export function load(source, isTypeScript, inputText, functionNames) {
  if (isTypeScript) nameMainFile("main.ts");
  enterProgram(inputText, functionNames);
  beginLoading();
  return run(() => loadCell(source, isTypeScript), AS_LOADING);
}

export function call(name, _isTypeScript, argumentsText, functionNames) {
  enter(functionNames);
  return run(() => functionNamed(name)(...decode(argumentsText)), AS_FUNCTION);
}

export function batch(name, _isTypeScript, _argumentsText, functionNames) {
  enter(functionNames);
  return run(() => runBatch(functionNamed(name)), AS_FUNCTION);
}

function enterProgram(inputText, functionNames) {
  if (hasRun()) renewMainExports();
  enter(functionNames);
  // A session's own variable named `input` outlasts the calls that bring none.
  if (inputText !== "null" || (lastInput !== null && globalThis.input === lastInput)) {
    lastInput = decode(inputText);
    globalThis.input = lastInput;
  }
}

function enter(functionNames) {
  if (hasRun()) {
    forgetPrinting();
    forgetRandomBatch();
    renewProcess();
  }
  if (functionNames) installBindings(functionNames.split(" "));
}
