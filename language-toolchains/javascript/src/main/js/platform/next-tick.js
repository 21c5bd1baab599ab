import { inThisContext } from "../async-context.js";
import { checkFunction } from "./arguments.js";

let queue = [];
let head = 0;

export function nextTick(callback, ...args) {
  checkFunction("callback", callback);
  if (queue.push({ callback: inThisContext(callback), args }) === 1) queueMicrotask(runNextTicks);
}

/**
 * Runs the callbacks given to `process.nextTick`. A microtask does so in any case; the event loop
 * calls it after the main program and after each timer to put them ahead of promises, as Node does.
 */
export function runNextTicks() {
  if (queue.length === 0) return;
  try {
    while (head < queue.length) {
      const { callback, args } = queue[head++];
      callback(...args);
    }
  } finally {
    queue = queue.slice(head);
    head = 0;
    if (queue.length > 0) queueMicrotask(runNextTicks);
  }
}
