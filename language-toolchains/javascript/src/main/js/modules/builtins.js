import { builtinModules } from "../platform/index.js";
import { timerFunctions, timerPromises } from "../timers.js";

export const BUILTIN_PREFIX = "node:";

/** Node's modules by name, without the prefix. */
export const builtins = new Map([
  ...builtinModules,
  ["timers", { ...timerFunctions, promises: timerPromises }],
  ["timers/promises", timerPromises],
]);
