// One job's folder: what it is given, and how it ends.

import { EventEmitter } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { inspect } from "node:util";
import { describeError } from "../error-report.js";
import { mainFile } from "../main-file.js";
import { endingOf } from "../translator/rewrite.js";
import { decode, encode } from "../values.js";
import { connectBindings } from "./bindings.js";
import { isTypeScript } from "./source.js";

const UNSETTLED =
  "The program waits for a promise that nothing can settle. Resolve or reject it on every path.";

export const readJob = (folder) => JSON.parse(readFileSync(`${folder}/job.json`, "utf8"));

/**
 * Has `run` return the job's `source` and `value`. Calls `end` once, with the exit code, when the
 * job has failed or has nothing left to do.
 */
export function runJob(folder, job, run, end) {
  mainFile.name = isTypeScript(job) ? "main.ts" : "main.js";
  if (job.scriptPath) mainFile.name = `${process.cwd()}/${job.scriptPath}`;
  mainFile.folder = `${process.cwd()}/`;
  process.argv[1] = mainFile.name;
  globalThis.input = decode(job.input);
  const disconnect = connectBindings(folder, job.bindings);
  let settled;
  let hasEnded = false;

  function finish(file, text, status) {
    if (hasEnded) return;
    hasEnded = true;
    process.off("uncaughtException", onUncaught).off("beforeExit", onIdle);
    writeFileSync(`${folder}/out/${file}`, text);
    end(status, disconnect);
  }

  const fail = (error) => finish("error", describeError(error, inspect), 1);

  function onUncaught(error) {
    if (process.listenerCount("uncaughtException") === 1) fail(error);
  }

  function onIdle() {
    if (!settled) return fail(Object.assign(new Error(UNSETTLED), { name: "UnsettledPromise" }));
    try {
      finish("value", textOf(settled), 0);
    } catch (error) {
      fail(error);
    }
  }

  process.on("uncaughtException", onUncaught).on("beforeExit", onIdle);
  run(job).then((outcome) => {
    settled = outcome;
  }, fail);
}

function textOf({ source, value }) {
  try {
    return isHandle(value) ? "null" : encode(value);
  } catch (error) {
    // A call that is made for its effect, such as to start a process, returns what it likes.
    if (endingOf(source) === "value") throw error;
    return "null";
  }
}

/** An emitter or a timer only happens to be what the last line left. */
const isHandle = (value) => value instanceof EventEmitter || typeof value?.hasRef === "function";
