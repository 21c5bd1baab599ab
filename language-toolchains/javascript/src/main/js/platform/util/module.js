import { isDeepStrictEqual } from "assert/build/internal/util/comparisons.js";
import { forwarded } from "../../lazy.js";
import { checkFunction } from "../arguments.js";
import { format, formatWithOptions } from "../inspect/format.js";
import { stripEscapes } from "../inspect/terminal.js";
import { nextTick } from "../next-tick.js";
import { process } from "../process.js";
import { defineHidden } from "../properties.js";
import { TextDecoder, TextEncoder } from "../text-encoding.js";
import { inspect, types } from "./index.js";

function promisify(original) {
  checkFunction("original", original);
  if (original[promisify.custom]) return original[promisify.custom];
  return function promisified(...args) {
    return new Promise((resolve, reject) => {
      original.call(this, ...args, (error, value) => (error ? reject(error) : resolve(value)));
    });
  };
}
promisify.custom = Symbol.for("nodejs.util.promisify.custom");

function callbackify(original) {
  checkFunction("original", original);
  return function callbackified(...args) {
    const callback = args.pop();
    checkFunction("callback", callback);
    original.apply(this, args).then(
      (value) => nextTick(callback, null, value),
      (reason) => nextTick(callback, reason || new Error("Rejected with a falsy value")),
    );
  };
}

function inherits(child, parent) {
  checkFunction("constructor", child);
  checkFunction("superConstructor", parent);
  defineHidden(child, { super_: parent });
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

function deprecate(original, message) {
  let hasWarned = false;
  return function deprecated(...args) {
    if (!hasWarned) process.emitWarning(message, "DeprecationWarning");
    hasWarned = true;
    return new.target ? new original(...args) : original.apply(this, args);
  };
}

export const utilModule = {
  TextDecoder,
  TextEncoder,
  callbackify,
  deprecate,
  format,
  formatWithOptions,
  inherits,
  inspect,
  isArray: Array.isArray,
  isDeepStrictEqual,
  promisify,
  stripVTControlCharacters: stripEscapes,
  types: { ...types },
  _extend: Object.assign,
  debuglog: () => Object.assign(() => {}, { enabled: false }),
  // Standard output is no terminal, so Node would add no style either.
  styleText: (_format, text) => text,
  toUSVString: (text) => `${text}`.toWellFormed(),
  ...forwarded("tools", "parseArgs"),
};
