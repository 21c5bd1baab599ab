// `require`, and the hooks behind `import`.

import { unavailable } from "./platform/absent.js";
import { builtinModules } from "./platform/index.js";
import { defineHidden } from "./platform/properties.js";
import { timerFunctions, timerPromises } from "./timers.js";

const BUILTIN_PREFIX = "node:";

const builtins = new Map([
  ...builtinModules,
  ["timers", { ...timerFunctions, promises: timerPromises }],
  ["timers/promises", timerPromises],
]);

export const mainModule = { id: ".", filename: "/work/main.js", exports: {} };

export function installModules() {
  require.main = mainModule;
  defineHidden(globalThis, {
    require,
    module: mainModule,
    exports: mainModule.exports,
    __dirname: "/work",
    __filename: mainModule.filename,
    // What the translator's output calls.
    __cloche: { require, link, exportDefault, meta: { url: "file:///work/main.js", main: true } },
  });
  defineHidden(globalThis, {
    async fetch() {
      throw unavailable("fetch", "Pass the data in as the job's input.");
    },
  });
}

function require(specifier) {
  return builtins.get(resolveModule("", specifier).slice(BUILTIN_PREFIX.length));
}

/** The name under which a module is loaded. */
export function resolveModule(_importer, specifier) {
  const name = specifier.replace(/^node:/, "");
  if (builtins.has(name)) return BUILTIN_PREFIX + name;
  const available = [...builtins.keys()].sort().join(", ");
  const message = `Cannot find module '${specifier}'. This sandbox has only: ${available}.`;
  throw Object.assign(new Error(message), { code: "MODULE_NOT_FOUND" });
}

/** The source of a module that `resolveModule` has named. */
export function loadModule(name) {
  const names = Object.keys(namespaceOf(require(name))).map((key) => JSON.stringify(key));
  return `const m = __cloche.require(${JSON.stringify(name)});
    ${names.map((key, i) => `const v${i} = ${key} === "default" ? m : m[${key}]; export { v${i} as ${key} };`).join("")}`;
}

/** An object like the namespace of an ES module, for what `require` returned. */
function namespaceOf(exports) {
  const namespace = { __proto__: null };
  for (const key of Object.keys(exports)) {
    Object.defineProperty(namespace, key, { get: () => exports[key], enumerable: true });
  }
  return Object.defineProperty(namespace, "default", { value: exports, enumerable: true });
}

/** Does an `import` of the main program. It is a script, so its bindings are global getters. */
function link(specifier, bindings) {
  const exports = require(specifier);
  for (const [local, imported] of bindings) {
    if (imported !== "*" && imported !== "default" && !(imported in exports)) {
      throw new SyntaxError(`The module '${specifier}' has no export named '${imported}'.`);
    }
    const whole = imported === "*" ? namespaceOf(exports) : exports;
    const get = imported === "*" || imported === "default" ? () => whole : () => exports[imported];
    Object.defineProperty(globalThis, local, { get, configurable: true });
  }
}

function exportDefault(value) {
  mainModule.exports.default = value;
}
