// Timers that one task sets in quick succession all count from when it set the last of them. So they
// fire in the order of their delays, even on a cold JVM, and never early.

import { inThisContext } from "./async-context.js";
import { checkFunction } from "./platform/arguments.js";
import { TimerQueue } from "./timer-queue.js";

const MAX_DELAY = 2 ** 31 - 1;
const MAX_POSTPONEMENT = 100;

const { now } = performance;
const queue = new TimerQueue();
const timersById = new Map();
let unscheduled = [];
let lastSetAt = 0;
let entryCount = 0;

/** How many timers keep the call alive. */
let holding = 0;

export class Timeout {
  #callback;
  #args;
  #delay;
  #repeats;
  #entry;
  #id;
  #isRefed = true;

  constructor(callback, args, delay, repeats) {
    checkFunction("callback", callback);
    this.#callback = inThisContext(callback);
    this.#args = args;
    this.#delay = delay;
    this.#repeats = repeats;
    this.refresh();
  }

  refresh() {
    lastSetAt = now();
    this.#setEntry({ timer: this, setAt: lastSetAt, due: this.#delay, order: entryCount++ });
    unscheduled.push(this.#entry);
    return this;
  }

  close() {
    this.#setEntry(undefined);
    timersById.delete(this.#id);
    return this;
  }

  [Symbol.dispose]() {
    this.close();
  }

  hasRef() {
    return this.#isRefed;
  }

  ref() {
    return this.#setRefed(true);
  }

  unref() {
    return this.#setRefed(false);
  }

  [Symbol.toPrimitive]() {
    this.#id ??= ++entryCount;
    if (this.#entry) timersById.set(this.#id, this);
    return this.#id;
  }

  static fire(timer) {
    if (timer.#repeats) timer.refresh();
    else timer.close();
    Reflect.apply(timer.#callback, timer, timer.#args);
  }

  /** A cleared entry stays in the queue, without its timer, until it comes to the front. */
  #setEntry(entry) {
    if (this.#isRefed) holding += (entry ? 1 : 0) - (this.#entry ? 1 : 0);
    if (this.#entry) this.#entry.timer = undefined;
    this.#entry = entry;
  }

  #setRefed(isRefed) {
    if (this.#entry) holding += isRefed - this.#isRefed;
    this.#isRefed = isRefed;
    return this;
  }
}

/**
 * The milliseconds until the next timer, or undefined if none keeps the call alive. While something
 * else does, unreferenced timers count too.
 */
export function timeToNextTimer(isKeptAlive) {
  if (holding === 0 && !isKeptAlive && unscheduled.length === 0) return undefined;
  for (const entry of unscheduled) {
    entry.due += Math.min(lastSetAt, entry.setAt + MAX_POSTPONEMENT);
    if (entry.timer) queue.push(entry);
  }
  unscheduled = [];
  if (holding === 0 && !isKeptAlive) return undefined;
  while (queue.peek() && !queue.peek().timer) queue.pop();
  return queue.peek() && queue.peek().due - now();
}

export const isTimerDue = () =>
  (unscheduled.length > 0 || queue.peek()) && timeToNextTimer(true) <= 0;

/** Runs the timer that `timeToNextTimer` has just found to be due. */
export function fireNextTimer() {
  const { timer } = queue.peek();
  queue.pop();
  Timeout.fire(timer);
}

export function clearAllTimers() {
  for (; queue.peek(); queue.pop()) queue.peek().timer?.close();
  if (unscheduled.length === 0) return;
  for (const { timer } of unscheduled) timer?.close();
  unscheduled = [];
}

const clamp = (delay) => (delay >= 1 && delay <= MAX_DELAY ? Math.trunc(delay) : 1);

export function setTimeout(callback, delay, ...args) {
  return new Timeout(callback, args, clamp(delay), false);
}

export function setInterval(callback, delay, ...args) {
  return new Timeout(callback, args, clamp(delay), true);
}

export function setImmediate(callback, ...args) {
  return new Timeout(callback, args, 0, false);
}

export function clearTimeout(timer) {
  (timer instanceof Timeout ? timer : timersById.get(Number(timer)))?.close();
}

export const timerFunctions = {
  setTimeout,
  setInterval,
  setImmediate,
  clearTimeout,
  clearInterval: clearTimeout,
  clearImmediate: clearTimeout,
};

function promised(start, value, { signal, ref = true } = {}) {
  return new Promise((resolve, reject) => {
    const abort = () => {
      const error = new Error("The operation was aborted", { cause: signal.reason });
      reject(Object.assign(error, { name: "AbortError", code: "ABORT_ERR" }));
    };
    if (signal?.aborted) return abort();
    const timer = start(() => resolve(value));
    if (!ref) timer.unref();
    signal?.addEventListener("abort", () => abort(timer.close()), { once: true });
  });
}

/** Node's `timers/promises`. */
export const timerPromises = {
  scheduler: {
    wait: (delay, options) => timerPromises.setTimeout(delay, undefined, options),
    yield: () => timerPromises.setImmediate(),
  },
  setTimeout: (delay, value, options) =>
    promised((done) => setTimeout(done, delay), value, options),
  setImmediate: (value, options) => promised(setImmediate, value, options),
  async *setInterval(delay, value, options) {
    for (;;) yield await timerPromises.setTimeout(delay, value, options);
  },
};

setTimeout[Symbol.for("nodejs.util.promisify.custom")] = timerPromises.setTimeout;
setImmediate[Symbol.for("nodejs.util.promisify.custom")] = timerPromises.setImmediate;
