// QuickJS comes as a small build with tracing compiled in. These rewrites change only its speed.
// They fit one version of it, and fail the build if the code that they look for has changed.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import binaryen from "binaryen";

const FREE_VALUE = "src/main/wat/free-value.wat";
const OPCODES = 256;

/** Takes the module's bytes, and returns those of a faster one. */
export function tuneQuickJs(bytes) {
  const original = binaryen.readBinary(bytes);
  const text = original
    .emitText()
    .replace(/^\s*;;.*|(?<=^\s*\)) ;;.*/gm, "")
    .replace(/\n\s*/g, " ");
  const direct = withDirectDispatch(withoutTracing(text), memoryOf(bytes));
  const tuned = ["JS_FreeValue", "JS_FreeValueRT"].reduce(withQuickFreeing, direct);
  const module = binaryen.parseText(tuned, original.getFeatures());
  module.runPasses(["precompute", "vacuum", "remove-unused-brs"]);
  assert(module.validate());
  return module.emitBinary();
}

/** Each opcode tests the runtime's flags for tracing, which nothing sets. */
function withoutTracing(text) {
  const runtime = String.raw`\(i32\.load (?:\(local\.get \S+\)|\(i32\.add \(local\.get \S+\) \(i32\.const 8\) \)) \)`;
  const flagLoad = new RegExp(String.raw`\(i32\.load8_u offset=761 ${runtime} \)`, "g");
  return replace(text, flagLoad, 224, () => "(i32.const 0)");
}

/** A computed goto has become a constant table in memory and then a branch table. One will do. */
function withDirectDispatch(text, memory) {
  const dispatch =
    /\(br_table ([^()]+) \(i32\.sub \(i32\.load offset=(\d+) \(i32\.shl (\(local\.tee \S+ \(i32\.load8_u \(local\.get \S+\) \) \)) \(i32\.const 2\) \) \) \(i32\.const (\d+)\) \) \)/g;
  return replace(text, dispatch, 1, (_, labelList, table, opcode, firstLabel) => {
    const labels = labelList.split(" ");
    const labelOf = (_, code) =>
      labels[memory.getInt32(Number(table) + 4 * code, true) - firstLabel] ?? labels.at(-1);
    return `(br_table ${Array.from({ length: OPCODES }, labelOf).join(" ")} ${labels.at(-1)} ${opcode})`;
  });
}

/** The stand-in takes an exported function's name, and so all its callers. */
function withQuickFreeing(text, name) {
  const [, index] = new RegExp(String.raw`\(export "${name}" \(func \$(\d+)\)`).exec(text);
  const definition = new RegExp(String.raw`\(func \$${index} `, "g");
  const module = replace(text, definition, 1, () => `(func $${name} `).trimEnd();
  const standIn = readFileSync(FREE_VALUE, "utf8")
    .replace("$stand_in", () => `$${index}`)
    .replace("$original", () => `$${name}`);
  return `${module.slice(0, -1)}\n${standIn})`;
}

function replace(text, pattern, expectedCount, replacer) {
  assert.equal(text.match(pattern)?.length, expectedCount, `matches of ${pattern}`);
  return text.replace(pattern, replacer);
}

/** The module's memory before any of its code has run. */
function memoryOf(bytes) {
  const anyFunction = new Proxy({}, { get: () => () => 0 });
  const imports = new Proxy({}, { get: () => anyFunction });
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), imports);
  return new DataView(exports.memory.buffer);
}
