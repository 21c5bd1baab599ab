// Runs a program as people and models write it. The interpreter evaluates most of them as they are. The
// rest need a parser, which is far slower, so two common shapes are recognised without one.

import { syntaxError, userLineOf } from "./error-report.js";
import {
  compile,
  compileAsync,
  evaluate,
  hasPrinted,
  promiseResult,
  promiseState,
} from "./host.js";
import { mainFile } from "./main-file.js";
import { builtins } from "./modules/builtins.js";
import { mainModule } from "./modules/main-module.js";
import { EventEmitter } from "./platform/events.js";
import { inspect } from "./platform/inspect/index.js";
import { Timeout } from "./timers.js";
import { ask, translated } from "./translation.js";
import { encode } from "./values.js";

const FULFILLED = 1;
const REJECTED = 2;

/** The REPL sets this in its session, to have each value as a person would read it. */
const IS_PROMPT = Symbol.for("cloche.isPrompt");
const MAX_FUNCTIONS_IN_BLOCK = 900;
const TRIVIA = String.raw`(?:[\s;()]|//.*(?!.)|/\*(?:[^*]|\*(?!/))*\*/)*`;
const STRICT = /^(?:\s|\/\/.*(?!.)|\/\*(?:[^*]|\*(?!\/))*\*\/)*(["'])use strict\1/;
const ONLY_TRIVIA = new RegExp(`^${TRIVIA}$`);
const LEADING_FUNCTION = new RegExp(String.raw`^${TRIVIA}(?:async\s+)?function\b[\s*]*([\w$]*)`);

const LOADING = /\b(?:require|import|__cloche\.link)\b(?:\(["'](?:node:)?([\w/]+)["'])?/g;
const LEXICAL = /\b(?:let|const|class)\b/;

let givenSource;
let mainSource;

/** Returns the program's value, or a promise of it. Throws what it throws before it waits. */
export function runProgram(source, isTypeScript) {
  return runScript(compileProgram(source, isTypeScript), valueOfProgram);
}

/** The same for its effects alone. */
export function runAsScript(source, isTypeScript) {
  return runScript(compileProgram(source, isTypeScript), () => {});
}

/** The same for one of a session's calls. Its names are globals. */
export const runCell = (source, isTypeScript) => runAmongGlobals(source, isTypeScript, valueOfCell);

/** The same for a prepared program, for which nothing is called. */
export const loadCell = (source, isTypeScript) =>
  runAmongGlobals(source, isTypeScript, lastExpressionOf);

function runAmongGlobals(source, isTypeScript, valueOfCompletion) {
  setMainSource(source, isTypeScript && "stripCellTypes");
  return runScript(compileCell(mainSource, isTypeScript), valueOfCompletion);
}

/** A cell that is only a function with no name declares nothing, and so is meant to be run. */
function valueOfCell({ value }) {
  const isProgram =
    typeof value === "function" && value.name === "" && !isClass(value) && isWholeProgram(value);
  return isProgram ? value(globalThis.input) : lastExpressionOf({ value });
}

function runScript({ script, mayAwait }, valueOfCompletion) {
  const completion = evaluate(script);
  if (!mayAwait) return valueOfCompletion({ value: completion });
  const state = promiseState(completion);
  if (state === FULFILLED) return valueOfCompletion(promiseResult(completion));
  if (state !== REJECTED) return completion.then(valueOfCompletion);
  completion.catch(() => {});
  throw promiseResult(completion);
}

/** The program's value as JSON. What only happens to be the interpreter's completion value is null. */
export function encodeResult(value) {
  if (value === undefined) return "null";
  if (globalThis[IS_PROMPT]) {
    globalThis._ = value;
    return JSON.stringify(inspect(value));
  }
  if (typeof value === "string") return JSON.stringify(value);
  if (value instanceof EventEmitter || value instanceof Timeout) return "null";
  try {
    return encode(value);
  } catch (error) {
    const ending = ask("endingOf", mainSource);
    if (ending === "statement" || (ending === "call" && hasPrinted)) return "null";
    throw error;
  }
}

/** Throws a SyntaxError, or returns what `runScript` takes. */
export function compileProgram(source, isTypeScript) {
  setMainSource(source, isTypeScript && "stripProgramTypes");
  return compileInBlock(mainSource) ?? compileAsItIs(mainSource);
}

function setMainSource(source, translation) {
  givenSource = source;
  mainFile.shift = 0;
  mainFile.text = source;
  mainSource = source.includes("#!") ? source.replace(/^(\s*)#!/, "$1//") : source;
  if (translation) mainSource = translated(translation, mainSource, mainFile.name);
}

/** The interpreter lets `var` and `function` be declared again. Other declarations need the parser. */
function compileCell(source, isTypeScript) {
  let interpreterError;
  try {
    if (!LEXICAL.test(source)) return compileMain(source);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    interpreterError = error;
  }
  return (
    compileAnonymousFunction(source) ??
    compileMain(
      rewritten(isTypeScript ? "rewriteTypedCell" : "rewriteCell", source, interpreterError),
    )
  );
}

/**
 * In a block, a program's own names are locals, which are far faster than globals and hide nothing
 * from its modules. A `try` is the one block that a stray brace or `break` cannot make sense of.
 */
function compileInBlock(source) {
  const directive = source.includes("use strict") && STRICT.test(source) ? '"use strict";' : "";
  const name = source.includes("function") && LEADING_FUNCTION.exec(source)?.[1];
  const note = name ? `void(typeof ${name}=="function"&&(__cloche.leadingFunction=${name}));` : "";
  if (isBetterWithoutBlock(source)) return tryCompile(source, `${directive}${note}`);
  return tryCompile(source, `${directive}try{${note}`, "\n}finally{}");
}

/**
 * The interpreter compiles a block's functions in a time that grows with the square of their number. A
 * program that loads only built-in modules has nobody to hide its names from.
 */
const isBetterWithoutBlock = (source) =>
  source.length > 50_000 &&
  source.split("\nfunction ", MAX_FUNCTIONS_IN_BLOCK + 1).length > MAX_FUNCTIONS_IN_BLOCK &&
  source.matchAll(LOADING).every(([, name]) => name !== "module" && builtins.has(name));

function compileAsItIs(source) {
  try {
    return compileMain(source);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return (
      compileEndingInReturn(source) ?? compileAnonymousFunction(source) ?? rewrite(source, error)
    );
  }
}

/** If the text before the last `return` is a whole function body, no expression can come after. */
function compileEndingInReturn(source) {
  const at = source.lastIndexOf("return");
  if (at < 0 || /[\w$]return|return[\w$]/.test(source.slice(Math.max(0, at - 1), at + 7))) return;
  return (
    tryCompile(source.slice(0, at), "(async () => {", "})") &&
    tryCompile(source, "(async () => {", "\n})()")
  );
}

function compileAnonymousFunction(source) {
  if (LEADING_FUNCTION.exec(source)?.[1] !== "") return;
  return tryCompile(source.trimEnd().replace(/;$/, ""), "(", "\n)");
}

/** A script that cannot await is spared its promise. */
function compileMain(source, before = "", after = "") {
  const mayAwait = source.includes("await");
  mainFile.shift = before.length;
  mainFile.text = source === givenSource ? source : "";
  return {
    script: (mayAwait ? compileAsync : compile)(before + source + after, mainFile.name),
    mayAwait,
  };
}

function tryCompile(source, before, after) {
  try {
    return compileMain(source, before, after);
  } catch {
    return undefined;
  }
}

function rewrite(source, interpreterError) {
  const code = rewritten("rewriteProgram", source, interpreterError);
  return compileInBlock(code) ?? compileMain(code);
}

function rewritten(task, source, interpreterError) {
  const { code, message, line, column } = ask(task, source);
  if (code !== undefined) return code;
  Object.assign(mainFile, { shift: 0, text: source === givenSource ? source : "" });
  // The interpreter words it better, but stops at the first `import` or `return`.
  const isSame = interpreterError && line === userLineOf(interpreterError);
  throw isSame ? interpreterError : syntaxError(message, mainFile.name, line, column);
}

function valueOfProgram({ value }) {
  const { exports } = mainModule;
  // A script that has done its work, and exports its function for tests, must not run twice.
  if (typeof exports === "function") {
    const hasRun = hasPrinted || mainSource.includes("require.main");
    return hasRun || isClass(exports) ? undefined : exports(globalThis.input);
  }
  if (exports?.default !== undefined) {
    if (typeof exports.default !== "function") return exports.default;
    return isClass(exports.default) ? undefined : exports.default(globalThis.input);
  }
  const candidate = value === undefined ? globalThis.__cloche.leadingFunction : value;
  if (typeof candidate === "function" && isWholeProgram(candidate))
    return candidate(globalThis.input);
  return lastExpressionOf({ value });
}

function lastExpressionOf({ value }) {
  // A directive is an expression to the interpreter.
  return value === "use strict" && ask("endingOf", mainSource) === "statement" ? undefined : value;
}

const isClass = (candidate) => /^class\b/.test(Function.prototype.toString.call(candidate));

/** The function that a cell has declared, if it is all that the cell consists of. */
export function loneDeclaration() {
  const candidate = globalThis[LEADING_FUNCTION.exec(mainSource)?.[1]];
  return typeof candidate === "function" && isWholeProgram(candidate) ? candidate : undefined;
}

function isWholeProgram(candidate) {
  const text = Function.prototype.toString.call(candidate);
  const at = mainSource.indexOf(text);
  return (
    at >= 0 &&
    ONLY_TRIVIA.test(mainSource.slice(0, at)) &&
    ONLY_TRIVIA.test(mainSource.slice(at + text.length))
  );
}
