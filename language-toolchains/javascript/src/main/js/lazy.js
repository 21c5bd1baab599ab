// Loads the scripts in parts/ as they are first used, so that no other call pays for them.

import { loadPart } from "./host.js";

const loaded = new Map();

/** `{ globals, require }`: what each part is given. */
let surroundings;

export function surroundPartsWith(given) {
  surroundings = given;
}

/** A part's exports. */
export function part(name) {
  let exports = loaded.get(name);
  if (exports === undefined) {
    const module = {};
    loadPart(name)(module, surroundings.require, surroundings.globals);
    exports = module.exports;
    loaded.set(name, exports);
  }
  return exports;
}

/** Functions that pass their calls on to a part's of the same names, which are given as words. */
export function forwarded(partName, names) {
  const forward =
    (name) =>
    (...args) =>
      part(partName)[name](...args);
  return Object.fromEntries(wordsOf(names).map((name) => [name, forward(name)]));
}

/** Gives `target` properties that are a part's of the same names, until they are assigned. */
export function defineFromPart(target, partName, names, enumerable = true) {
  for (const name of wordsOf(names)) {
    const set = (value) => Object.defineProperty(target, name, { value, writable: true });
    const get = () => part(partName)[name];
    Object.defineProperty(target, name, { get, set, configurable: true, enumerable });
  }
  return target;
}

const wordsOf = (text) => text.trim().split(/\s+/);
