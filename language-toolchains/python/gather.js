// Gathers what the image is built from into target/guest.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";

const GUEST = "target/guest";
const ORIGINAL = "node_modules/pyodide/pyodide.asm.wasm";
const TRANSLATED = `${GUEST}/python.wasm`;
const FEATURES = [
  "bulk-memory",
  "exception-handling",
  "extended-const",
  "multivalue",
  "mutable-globals",
  "nontrapping-float-to-int",
  "reference-types",
  "sign-ext",
];

mkdirSync(GUEST, { recursive: true });
cpSync("node_modules/pyodide/python_stdlib.zip", `${GUEST}/stdlib.zip`);
rmSync(`${GUEST}/python`, { recursive: true, force: true });
cpSync("src/main/python", `${GUEST}/python`, { recursive: true });

// A container's own Python runs some of the same sources.
cpSync("src/main/python/_cloche", "target/classes/dev/cloche/python/container/_cloche", { recursive: true });

// Pyodide is built with the legacy exception instructions, which the compiler refuses.
if (!existsSync(TRANSLATED) || statSync(TRANSLATED).ctimeMs < statSync(ORIGINAL).ctimeMs) {
  const flags = FEATURES.map((feature) => `--enable-${feature}`);
  const optimizer = "node_modules/binaryen/bin/wasm-opt";
  const partial = "target/python.wasm.partial";
  execFileSync(process.execPath, [optimizer, "--translate-to-exnref", ...flags, ORIGINAL, "-o", partial]);
  renameSync(partial, TRANSLATED);
}
