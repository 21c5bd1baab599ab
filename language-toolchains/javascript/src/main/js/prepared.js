// The functions of a prepared program.

import { answerRow, fail, nextRow } from "./host.js";
import { mainModule } from "./modules/main-module.js";
import { loneDeclaration } from "./program.js";
import { reportOf } from "./report.js";
import { encode, revive } from "./values.js";

/** The program's last expression if that was a function, or the one function that it is. */
let lastFunction;

let globalsBefore;

export function beginLoading() {
  globalsBefore = Object.getOwnPropertyDescriptors(globalThis);
}

/** Takes the value of the program's top level, and returns that of the call which loaded it. */
export function endLoading(value) {
  lastFunction = typeof value === "function" ? value : loneDeclaration();
  // An import, or a variable with a built-in's name, is the program's too.
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    const now = Object.getOwnPropertyDescriptor(globalThis, name);
    const before = globalsBefore[name];
    if (!Object.is(now.value, before?.value) || now.get !== before?.get) {
      Reflect.defineProperty(globalThis, name, { enumerable: true });
    }
  }
  globalsBefore = undefined;
  return "null";
}

/** What the program exports comes before what it only declares. */
export function functionNamed(name) {
  const { exports } = mainModule;
  if (Object.hasOwn(Object(exports), name) && typeof exports[name] === "function") {
    return exports[name].bind(exports);
  }
  const byDefault = typeof exports === "function" ? exports : lastFunction;
  if (name === "default" && byDefault) return byDefault;
  if (isDeclared(name) && typeof globalThis[name] === "function") return globalThis[name];
  const names = [exports ?? {}, globalThis].flatMap((owner) =>
    Object.keys(owner).filter((key) => typeof owner[key] === "function"),
  );
  const known = [...new Set(byDefault ? ["default", ...names] : names)].join(", ") || "none";
  throw new ReferenceError(`The program has no function named ${name}. It has: ${known}.`);
}

/** Built-ins are not enumerable. */
const isDeclared = (name) => Object.prototype.propertyIsEnumerable.call(globalThis, name);

/** Reports an outcome for each row. */
export async function runBatch(transform) {
  for (;;) {
    try {
      const row = nextRow(revive);
      if (row === undefined) return;
      const value = transform(row);
      answerRow(typeof value?.then === "function" ? await value : value, encode);
    } catch (error) {
      fail(reportOf(error));
    }
  }
}
