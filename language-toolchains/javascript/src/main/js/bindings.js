// The job's bindings, as globals whose functions return promises.

import { abandonHostCall, deliverReplyWith, startHostCall } from "./host.js";
import { defineHidden } from "./platform/properties.js";
import { replyPrototype } from "./reply.js";
import { encode, revive } from "./values.js";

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
 * Calls a binding by name. Its error has the caller's line. Once `signal` aborts, the program no
 * longer waits for the reply.
 */
export function callHost(name, args, signal) {
  try {
    const reply = startHostCall(name, args, encode, REPLY);
    if (signal) abandonOnAbort(reply, signal);
    return reply;
  } catch (error) {
    return Promise.reject(error);
  }
}

function abandonOnAbort(reply, signal) {
  signal.addEventListener("abort", () => abandonHostCall(reply, signal.reason));
}

/** Settles one call, and returns whether there was a reply. */
export const deliverReply = () => deliverReplyWith(revive, errorLike);

const REPLY = replyPrototype(deliverReply);

function errorLike({ stack }, { name, message }) {
  const error = name === "TypeError" ? new TypeError(message) : new Error(message);
  defineHidden(error, { name, stack: stack.replace(/^Error/, () => `${name}: ${message}`) });
  return error;
}
