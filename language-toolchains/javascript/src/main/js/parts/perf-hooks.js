// Marks and measures, for `performance` and `node:perf_hooks`.

import { absentFunctions } from "../platform/absent.js";

let entries = [];
const observers = new Set();

class PerformanceEntry {
  constructor(name, entryType, startTime, duration, detail = null) {
    Object.assign(this, { name, entryType, startTime, duration, detail });
  }
}

const finders = (list) => ({
  getEntries: () => list().toSorted((a, b) => a.startTime - b.startTime),
  getEntriesByName: (name, type) =>
    list().filter((entry) => entry.name === name && (!type || entry.entryType === type)),
  getEntriesByType: (type) => list().filter((entry) => entry.entryType === type),
});

export const { getEntries, getEntriesByName, getEntriesByType } = finders(() => entries);

export class PerformanceObserver {
  static supportedEntryTypes = ["function", "mark", "measure"];
  #callback;
  #types = [];
  #unseen = [];

  constructor(callback) {
    this.#callback = callback;
  }

  observe({ type, entryTypes = [...this.#types, type] }) {
    this.#types = entryTypes;
    observers.add(this);
  }

  disconnect() {
    observers.delete(this);
  }

  takeRecords() {
    return this.#unseen.splice(0);
  }

  static tell(observer, entry) {
    if (!observer.#types.includes(entry.entryType) || observer.#unseen.push(entry) > 1) return;
    setImmediate(() => {
      const records = observer.takeRecords();
      if (records.length > 0)
        observer.#callback(
          finders(() => records),
          observer,
        );
    });
  }
}

function record(...fields) {
  const entry = new PerformanceEntry(...fields);
  if (entry.entryType !== "function") entries.push(entry);
  for (const observer of observers) PerformanceObserver.tell(observer, entry);
  return entry;
}

function timeOf(point) {
  if (typeof point !== "string") return point;
  const found = getEntriesByName(point, "mark").at(-1);
  if (!found)
    throw new DOMException(`The "${point}" performance mark has not been set`, "SyntaxError");
  return found.startTime;
}

export const mark = (name, { startTime = performance.now(), detail } = {}) =>
  record(`${name}`, "mark", startTime, 0, detail);

export function measure(name, from = {}, to = undefined) {
  const { start, end = to, duration, detail } = typeof from === "object" ? from : { start: from };
  const last =
    timeOf(end) ??
    (start !== undefined && duration !== undefined ? timeOf(start) + duration : performance.now());
  const first = timeOf(start) ?? (duration === undefined ? 0 : last - duration);
  return record(`${name}`, "measure", first, last - first, detail);
}

const clearer = (type) => (name) => {
  entries = entries.filter(
    (entry) => entry.entryType !== type || (name !== undefined && entry.name !== name),
  );
};

export const clearMarks = clearer("mark");
export const clearMeasures = clearer("measure");

export function timerify(work) {
  return function timed(...args) {
    const start = performance.now();
    const note = () => record(work.name, "function", start, performance.now() - start, args);
    const result = work.apply(this, args);
    if (result instanceof Promise) return result.finally(note);
    note();
    return result;
  };
}

export const modules = {
  perf_hooks: {
    PerformanceEntry,
    PerformanceObserver,
    performance,
    ...absentFunctions(
      "perf_hooks",
      ["createHistogram", "monitorEventLoopDelay"],
      "Subtract two readings of performance.now() instead.",
    ),
  },
};
