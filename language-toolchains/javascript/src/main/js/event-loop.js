// Runs a call: the program, then promise jobs and timers, until nothing is left or something fails.
// `start` and `resume` return how many milliseconds to wait, unless they have reported the end.

import { awaitsReplies, deliverReply, installBindings } from "./bindings.js";
import { reportOf } from "./error-report.js";
import { fail, finish, forgetPrinting, runJobs } from "./host.js";
import { nameMainFile, renewMainExports } from "./modules/index.js";
import { runNextTicks } from "./platform/next-tick.js";
import { process, renewProcess } from "./platform/process.js";
import { compileProgram, encodeResult, runProgram } from "./program.js";
import { forgetRandomBatch } from "./random.js";
import { fireNextTimer, timeToNextTimer } from "./timers.js";
import { decode } from "./values.js";

const unhandledRejections = new Map();

/** `{ value }` once the program has ended well. */
let completion;

/** `{ error }` once something has been thrown that ends the call. */
let failure;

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
  if (completion) forgetPreloadingCall();
  if (functionNames) installBindings(functionNames.split(" "));
  if (inputText !== "null") globalThis.input = decode(inputText);
  try {
    const value = runProgram(source, isTypeScript);
    if (typeof value?.then === "function") value.then(complete, onUncaught);
    else complete(value);
  } catch (error) {
    onUncaught(error);
  }
  return resume();
}

export function resume() {
  for (settle(); !failure; settle()) {
    const wait = timeToNextTimer(awaitsReplies());
    if (wait <= 0) attempt(fireNextTimer);
    else if (!awaitsReplies() && wait === undefined) break;
    else if (!awaitsReplies() || !deliverReply()) return wait ?? Number.POSITIVE_INFINITY;
  }
  end();
}

export function trackRejection(promise, reason, isHandled) {
  if (isHandled) unhandledRejections.delete(promise);
  else unhandledRejections.set(promise, reason);
}

/** An image with preloaded modules is the snapshot of a call that has ended well. */
function forgetPreloadingCall() {
  completion = undefined;
  forgetPrinting();
  forgetRandomBatch();
  renewProcess();
  renewMainExports();
}

function complete(value) {
  completion = { value };
}

function attempt(task) {
  try {
    task();
    return true;
  } catch (error) {
    onUncaught(error);
    return false;
  }
}

function onUncaught(error) {
  if (failure) return;
  try {
    if (!process.emit("uncaughtException", error)) throw error;
    completion ??= {};
  } catch (fatal) {
    failure = { error: fatal };
  }
}

/** Runs all that needs no waiting. A rejection counts as unhandled only after that. */
function settle() {
  while (!failure) {
    if (!attempt(runNextTicks) || !attempt(runJobs)) continue;
    if (unhandledRejections.size === 0) return;
    const [[promise, reason]] = unhandledRejections;
    unhandledRejections.delete(promise);
    attempt(() => process.emit("unhandledRejection", reason, promise) || onUncaught(reason));
  }
}

function end() {
  if (!failure && !completion) {
    const message =
      "The program waits for a promise that nothing can settle. Resolve or reject it on every path.";
    failure = { error: Object.assign(new Error(message), { name: "UnsettledPromise" }) };
  }
  if (process._eventsCount > 0) {
    attempt(() => process.emit("exit", failure ? 1 : (process.exitCode ?? 0)));
  }
  if (!failure) {
    try {
      return finish(encodeResult(completion.value), Number(process.exitCode ?? 0));
    } catch (error) {
      failure = { error };
    }
  }
  fail(reportOf(failure.error));
}
