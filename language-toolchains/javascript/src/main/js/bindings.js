// The job's bindings, as globals whose functions return promises.

import { noteCallSite, startHostCall, takeReply } from "./host.js";
import { defineHidden } from "./platform/properties.js";
import { decode, encode } from "./values.js";

/** What each unanswered call's reply settles, by its id. */
const pending = new Map();

/** Takes names such as `orders.find`. `fetch` is left to the global of that name, which calls it. */
export function installBindings(functionNames) {
  const globals = { __proto__: null };
  for (const name of functionNames) {
    const [owner, member] = name.split(".");
    const call = (...args) => callHost(name, args);
    if (member) {
      globals[owner] ??= {};
      globals[owner][member] = call;
    } else if (owner !== "fetch") {
      globals[owner] = call;
    }
  }
  defineHidden(globalThis, globals);
}

/**
 * Calls a binding by name. Its error is thrown from here, so that it has the caller's line. Once
 * `signal` aborts, the program no longer waits for the reply.
 */
export function callHost(name, args, signal) {
  return new Promise((resolve, reject) => {
    const id = startHostCall(`{"name":"${name}","args":${encode(args)}}`);
    const waiter = { resolve, reject, errorAtSite: noteCallSite() };
    pending.set(id, waiter);
    signal?.addEventListener("abort", () => {
      if (pending.get(id) === waiter) pending.delete(id);
      reject(signal.reason);
    });
  });
}

/** Ids start again with each call. */
export function forgetHostCalls() {
  if (pending.size > 0) pending.clear();
}

export const awaitsReplies = () => pending.size > 0;

/** Settles one call, and returns whether there was a reply. */
export function deliverReply() {
  const text = takeReply();
  if (text === undefined) return false;
  const { id, value, error } = decode(text);
  if (!pending.has(id)) return true;
  const { resolve, reject, errorAtSite } = pending.get(id);
  pending.delete(id);
  if (error) reject(errorLike(errorAtSite(), error));
  else resolve(value);
  return true;
}

function errorLike({ stack }, { name, message }) {
  const error = name === "TypeError" ? new TypeError(message) : new Error(message);
  defineHidden(error, { name, stack });
  return error;
}
