// Watching files, by looking at them often. Nothing but the program itself changes them.

import { EventEmitter, on } from "node:events";
import { readdirSync, Stats, statSync } from "node:fs";
import { basename, join } from "node:path";

const POLL_MILLIS = 5;

/** `watchFile`'s watchers, by path. */
const byPath = new Map();

const statOf = (path) => statSync(path, { throwIfNoEntry: false }) ?? new Stats(Array(6).fill(0));
const differ = (a, b) => a.mtimeMs !== b.mtimeMs || a.size !== b.size || a.ino !== b.ino;

class Watcher extends EventEmitter {
  #timer;

  constructor(look, { persistent = true, signal }) {
    super();
    this.#timer = setInterval(() => look(this), POLL_MILLIS);
    if (!persistent) this.unref();
    signal?.addEventListener("abort", () => this.close());
  }

  close() {
    clearTimeout(this.#timer);
    queueMicrotask(() => this.emit("close"));
  }

  ref() {
    this.#timer.ref();
    return this;
  }

  unref() {
    this.#timer.unref();
    return this;
  }
}

export function watch(path, options = {}, listener = options) {
  const isFolder = statSync(path).isDirectory();
  function survey() {
    if (!isFolder || !statOf(path).ino) return new Map([[basename(`${path}`), statOf(path)]]);
    const names = readdirSync(path, { recursive: options.recursive });
    return new Map(names.map((name) => [name, statOf(join(`${path}`, name))]));
  }
  let known = survey();
  const watcher = new Watcher(() => {
    const before = known;
    known = survey();
    for (const name of new Set([...before.keys(), ...known.keys()])) {
      const [old, now] = [before.get(name), known.get(name)];
      if (old?.ino !== now?.ino) watcher.emit("change", "rename", name);
      if (now?.isFile() && (old ? differ(old, now) : now.size > 0))
        watcher.emit("change", "change", name);
    }
  }, options);
  return typeof listener === "function" ? watcher.on("change", listener) : watcher;
}

export async function* changesOf(path, options = {}) {
  const watcher = watch(path, options);
  try {
    for await (const [eventType, filename] of on(watcher, "change", options))
      yield { eventType, filename };
  } finally {
    watcher.close();
  }
}

export function watchFile(path, options, listener = options) {
  let known = statOf(path);
  function look(watcher) {
    const before = known;
    known = statOf(path);
    if (differ(before, known)) watcher.emit("change", known, before);
  }
  if (!byPath.has(path)) byPath.set(path, new Watcher(look, options));
  return byPath.get(path).on("change", listener);
}

export function unwatchFile(path, listener) {
  const watcher = byPath.get(path);
  if (listener && watcher?.off("change", listener).listenerCount("change") > 0) return;
  watcher?.close();
  byPath.delete(path);
}
