// The `events` library, and the functions that Node has added since.

import EventEmitter from "events/events.js";

/** Iterates over the arguments of each `name` event, until one of the `close` events. */
function on(emitter, name, { close = [], signal } = {}) {
  signal?.throwIfAborted();
  let arrived = [];
  let ending;
  let wake;
  const receive = (...args) => {
    arrived.push(args);
    wake?.();
  };
  const end = (outcome) => {
    ending ??= outcome;
    emitter.off(name, receive).off("error", fail);
    for (const event of close) emitter.off(event, finish);
    wake?.();
  };
  const finish = () => end({ failed: false });
  const fail = (error) => end({ failed: true, error });

  // Listening starts now, not at the first `next`, so that no event is missed.
  emitter.on(name, receive);
  if (name !== "error") emitter.on("error", fail);
  for (const event of close) emitter.on(event, finish);
  signal?.addEventListener("abort", () => fail(signal.reason));

  return (async function* iterate() {
    try {
      while (arrived.length > 0 || !ending) {
        if (arrived.length === 0) {
          await new Promise((resolve) => {
            wake = resolve;
          });
        }
        const batch = arrived;
        arrived = [];
        for (const args of batch) yield args;
      }
      if (ending.failed) throw ending.error;
    } finally {
      finish();
    }
  })();
}

/** Iterates over the first argument of each `name` event, until the event `last`. */
export function valuesOf(emitter, name, last) {
  const events = on(emitter, name, { close: [last] });
  return (async function* iterate() {
    for await (const args of events) yield args[0];
  })();
}

const { once } = EventEmitter;

EventEmitter.on = on;
EventEmitter.once = async (emitter, name, { signal } = {}) => {
  signal?.throwIfAborted();
  const aborted = signal && once(signal, "abort").then(() => signal.throwIfAborted());
  return aborted ? Promise.race([once(emitter, name), aborted]) : once(emitter, name);
};
EventEmitter.setMaxListeners = (count, ...emitters) => {
  if (emitters.length === 0) EventEmitter.defaultMaxListeners = count;
  for (const emitter of emitters) emitter.setMaxListeners?.(count);
};
EventEmitter.addAbortListener = (signal, listener) => {
  if (signal.aborted) queueMicrotask(listener);
  else signal.addEventListener("abort", listener, { once: true });
  return { [Symbol.dispose]: () => signal.removeEventListener("abort", listener) };
};
EventEmitter.getEventListeners = (emitter, name) => emitter.listeners(name);

EventEmitter.getMaxListeners = (emitter) =>
  emitter.getMaxListeners?.() ?? EventEmitter.defaultMaxListeners;
EventEmitter.errorMonitor = Symbol("events.errorMonitor");

const { emit } = EventEmitter.prototype;
EventEmitter.prototype.emit = function (name, ...args) {
  if (name === "error") emit.call(this, EventEmitter.errorMonitor, ...args);
  return emit.call(this, name, ...args);
};

export { EventEmitter };
