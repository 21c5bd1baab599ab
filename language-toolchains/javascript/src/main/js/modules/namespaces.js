// Runs an ES module at once, which `import()` cannot do, through a small module that imports it.

import { evaluateModule, promiseResult, promiseState } from "../host.js";
import { leadsToRunningModule, runningModules } from "./graph.js";
import { addToInterpreter, IMPORTER } from "./import.js";

const PENDING = 0;
const REJECTED = 2;

/** The ES modules that `evaluateEsModule` has run to their end, by id. */
export const namespaces = new Map();

/** Puts a module in `namespaces`. Returns a promise only if that takes waiting. */
export function evaluateEsModule(id) {
  if (namespaces.has(id)) return undefined;
  const name = JSON.stringify(addToInterpreter(id));
  if (leadsToRunningModule(id)) {
    const error = new Error(`${id} cannot be required in a cycle with an ES module. Use import().`);
    throw Object.assign(error, { code: "ERR_REQUIRE_CYCLE_MODULE" });
  }
  const source = `import * as all from ${name}; __cloche.namespaces.set(${JSON.stringify(id)}, all);`;
  const end = runningModules(() => evaluateModule(source, IMPORTER));
  if (promiseState(end) === PENDING) return end;
  if (promiseState(end) !== REJECTED) return undefined;
  end.catch(() => {});
  throw promiseResult(end);
}
