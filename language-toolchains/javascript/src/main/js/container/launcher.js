// Runs a job on a container's own Node, as the host's Launcher class describes.

import { EventEmitter } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { inspect } from "node:util";
import { describeError, syntaxError } from "../error-report.js";
import { mainFile } from "../main-file.js";
import { endingOf, rewriteProgram } from "../translator/rewrite.js";
import { isFunction, parseProgram } from "../translator/syntax.js";
import { stripProgramTypes } from "../translator/typescript.js";
import { decode, encode } from "../values.js";
import { fetchThroughProxy } from "./fetch.js";
import { newMainModule } from "./modules.js";

export function launch(isTypeScript) {
  const folder = process.argv[1];
  const job = JSON.parse(readFileSync(`${folder}/job.json`, "utf8"));
  const report = (name, text) => writeFileSync(`${folder}/out/${name}`, text);
  const fail = (error) => {
    report("error", describeError(error, inspect));
    process.exit(1);
  };
  mainFile.name = isTypeScript ? "main.ts" : "main.js";
  if (job.scriptPath) mainFile.name = `/work/${job.scriptPath}`;
  process.argv[1] = mainFile.name;
  process.execArgv = [];
  installGlobals(job);
  process.on("uncaughtException", (error) => {
    if (process.listenerCount("uncaughtException") === 1) fail(error);
  });
  let settled;
  (job.scriptPath ? runScript : run)(job.code.replace(/^(\s*)#!/, "$1//"), isTypeScript).then(
    (outcome) => {
      settled = outcome;
    },
    fail,
  );
  process.once("beforeExit", () => {
    if (!settled) fail(Object.assign(new Error(UNSETTLED), { name: "UnsettledPromise" }));
    try {
      report("value", isHandle(settled.value) ? "null" : encode(settled.value));
    } catch (error) {
      // A call that is made for its effect, such as to start a process, returns what it likes.
      if (endingOf(settled.source) === "value") fail(error);
    }
  });
}

/** An emitter or a timer only happens to be what the last line left. */
const isHandle = (value) => value instanceof EventEmitter || typeof value?.hasRef === "function";

const UNSETTLED =
  "The program waits for a promise that nothing can settle. Resolve or reject it on every path.";

function installGlobals({ input, bindings }) {
  globalThis.input = decode(input);
  if (process.env.HTTP_PROXY) globalThis.fetch = fetchThroughProxy;
  for (const name of bindings) {
    const refuse = () => {
      throw new Error(`${name} is a binding, and only an isolate can call those.`);
    };
    globalThis[name] = new Proxy(refuse, { get: () => refuse });
  }
}

async function runScript(code, isTypeScript) {
  const source = sourceOf(code, isTypeScript);
  const main = newMainModule(mainFile.name);
  main.constructor._cache[main.filename] = main;
  // Its last expression must not be awaited. What follows it could mend a source that is unfinished.
  parsing(() => parseProgram(source));
  await main.evaluate(rewriteProgram(`${source}\n;0`, true).code);
  return { source };
}

async function run(code, isTypeScript) {
  const source = sourceOf(code, isTypeScript);
  const main = newMainModule(`/work/${mainFile.name}`);
  const value = await main.evaluate(parsing(() => rewriteProgram(source, true).code));

  const exported =
    main.exports?.default ?? (typeof main.exports === "function" ? main.exports : undefined);
  if (typeof exported !== "function") return { source, value: exported ?? value };
  // A script that has done its work, and exports its function for tests, must not run twice.
  const hasRun = exported === main.exports && (hasPrinted() || source.includes("require.main"));
  const isClass = /^class\b/.test(Function.prototype.toString.call(exported));
  return { source, value: hasRun || isClass ? undefined : await exported(input) };
}

const hasPrinted = () => process.stdout.bytesWritten + process.stderr.bytesWritten > 0;

/** A program that is one function becomes its own default export. */
function sourceOf(code, isTypeScript) {
  const source = isTypeScript ? parsing(() => stripProgramTypes(code).code) : code;
  const expression = `(${source.trimEnd().replace(/;$/, "")}\n)`;
  try {
    const { body } = parseProgram(expression);
    return body.length === 1 && isFunction(body[0].expression)
      ? `export default ${expression}`
      : source;
  } catch {
    return source;
  }
}

function parsing(task) {
  try {
    return task();
  } catch ({ message, loc }) {
    throw syntaxError(message.replace(/ \(\d+:\d+\)$/, ""), mainFile.name, loc?.line ?? 1);
  }
}
