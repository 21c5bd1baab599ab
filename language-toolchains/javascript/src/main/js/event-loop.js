// Runs a call: the program, then promise jobs and timers, until nothing is left or something fails.
// `run` and `resume` return how many milliseconds to wait, unless they have reported the end.

import { deliverReply } from "./bindings.js";
import { awaitsReplies, fail, finish, forgetHostCalls, forgetMatch, runJobs } from "./host.js";
import { runNextTicks } from "./platform/next-tick.js";
import { process } from "./platform/process.js";
import { reportOf } from "./report.js";
import { clearAllTimers, fireNextTimer, isTimerDue, timeToNextTimer } from "./timers.js";

const unhandledRejections = new Map();

/** `{ value }` once the program has ended well. */
let completion;

/** `{ error }` once something has been thrown that ends the call. */
let failure;

/** `{ encode, lasts }`: how the value becomes JSON, and whether other calls may follow. */
let ending;

/** Whether the state is that of a call which has ended: a session's, or a preloaded image's. */
export const hasRun = () => ending !== undefined;

/** Starts a call, whose value is what `main` returns or promises. */
export function run(main, howItEnds) {
  ending = howItEnds;
  completion = undefined;
  failure = undefined;
  try {
    const value = main();
    if (typeof value?.then === "function") value.then(complete, onUncaught);
    else complete(value);
  } catch (error) {
    onUncaught(error);
  }
  return resume();
}

export function resume() {
  let hasDelivered = false;
  let hasWarned = false;
  for (settle(); !failure; settle()) {
    // Replies and timers take turns, so that neither starves the other.
    hasDelivered = !(hasDelivered && isTimerDue()) && awaitsReplies() && deliverReply();
    if (hasDelivered) continue;
    const wait = timeToNextTimer(awaitsReplies());
    if (wait === undefined && !awaitsReplies()) {
      if (hasWarned || ending.lasts || !process.listenerCount("beforeExit")) break;
      hasWarned = attempt(() => process.emit("beforeExit", process.exitCode ?? 0));
      continue;
    }
    hasWarned = false;
    // A reply that nothing awaits any more would end the wait at once.
    if (wait > 0 && !awaitsReplies() && deliverReply()) continue;
    if (wait === undefined || wait > 0) return wait ?? Number.POSITIVE_INFINITY;
    attempt(fireNextTimer);
  }
  end();
}

export function trackRejection(promise, reason, isHandled) {
  if (isHandled) unhandledRejections.delete(promise);
  else unhandledRejections.set(promise, reason);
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
  if (!ending.lasts && process._eventsCount > 0) {
    attempt(() => process.emit("exit", failure ? 1 : (process.exitCode ?? 0)));
  }
  if (!failure) {
    try {
      finish(ending.encode(completion.value), Number(process.exitCode ?? 0));
    } catch (error) {
      failure = { error };
    }
  }
  if (failure) fail(reportOf(failure.error));
  if (ending.lasts) dropUnfinishedWork();
}

/** Nothing that this call began may run, or fail, in the next. */
function dropUnfinishedWork() {
  while (failure && !(attempt(runNextTicks) && attempt(runJobs)));
  if (unhandledRejections.size > 0) unhandledRejections.clear();
  clearAllTimers();
  forgetHostCalls();
  forgetMatch();
  completion = undefined;
  failure = undefined;
}
