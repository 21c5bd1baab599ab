// Node's modules by name, without the prefix.

import { part } from "../lazy.js";
import { builtinModules } from "../platform/index.js";
import { timerFunctions, timerPromises } from "../timers.js";

export const BUILTIN_PREFIX = "node:";

/** The modules that each part has among its exports, which are named as they are. */
const IN_PARTS = {
  "async-hooks": "async_hooks",
  http: "http https",
  legacy: "constants punycode querystring",
  "perf-hooks": "perf_hooks",
  stream: "stream stream/consumers stream/promises string_decoder",
  system:
    "cluster dgram diagnostics_channel dns dns/promises http2 inspector net repl tls tty v8 worker_threads",
  test: "test",
  vm: "vm",
  "web-streams": "stream/web",
  "windows-paths": "path/win32",
  zlib: "zlib",
};

/** Each is a module, or the name of the part that has it. */
const modules = new Map([
  ...builtinModules,
  ["timers", { ...timerFunctions, promises: timerPromises }],
  ["timers/promises", timerPromises],
  ...Object.entries(IN_PARTS).flatMap(([partName, names]) =>
    names.split(" ").map((name) => [name, partName]),
  ),
]);

export const builtins = {
  has: (name) => modules.has(name),
  keys: () => modules.keys(),
  set: (name, module) => modules.set(name, module),
  get(name) {
    const module = modules.get(name);
    return typeof module === "string" ? part(module).modules[name] : module;
  },
};

/** The module that a specifier names, if any. Without its prefix, `test` is a package. */
export function builtinNameOf(specifier) {
  const name = specifier.replace(/^node:/, "");
  return modules.has(name) && specifier !== "test" ? name : undefined;
}
