// What the interpreter holds of ES modules. It keeps such a record itself, but crashes in two cases that
// this one lets us avoid: reusing a module that points at one which failed to load, and linking a
// module that is running.

import { compileModule } from "../host.js";

/** `{ name, imports }` by id. The name is the interpreter's, and `imports` are the ids of static imports. */
const modules = new Map();

/** How often each id has been given up. Its next name must not find the old module. */
const retries = new Map();

const running = new Set();

/** The module whose imports are being loaded, and every id that the outermost one has led to. */
let importer;
let added = [];

/** Has the interpreter load a module and all that it imports, and returns its name there. */
export function addModule(id, sourceOf) {
  importer?.imports.push(id);
  if (modules.has(id)) return modules.get(id).name;
  const outer = importer;
  const module = { name: retries.has(id) ? `${id}?${retries.get(id)}` : id, imports: [] };
  const quoted = JSON.stringify(id);
  const source = `__cloche.enter(${quoted});${sourceOf(id)}\n;__cloche.leave(${quoted})`;
  modules.set(id, module);
  added.push(id);
  importer = module;
  try {
    compileModule(source, module.name);
    return module.name;
  } catch (error) {
    if (!outer) added.forEach(giveUp);
    throw error;
  } finally {
    importer = outer;
    if (!outer) added = [];
  }
}

function giveUp(id) {
  modules.delete(id);
  retries.set(id, (retries.get(id) ?? 0) + 1);
}

/** A module that throws or waits does not get to `leave`, but has stopped by the next job. */
export function enter(id) {
  if (running.size === 0) queueMicrotask(() => running.clear());
  running.add(id);
}

export function leave(id) {
  running.delete(id);
}

/** Runs `action`, after which no module that it started is running. */
export function runningModules(action) {
  const before = new Set(running);
  try {
    return action();
  } finally {
    for (const id of running.difference(before)) leave(id);
  }
}

/** Whether a module that has been added is running, or leads to one that is. */
export function leadsToRunningModule(id) {
  if (running.size === 0) return false;
  const reached = new Set([id]);
  for (const next of reached)
    for (const imported of modules.get(next).imports) reached.add(imported);
  return !reached.isDisjointFrom(running);
}
