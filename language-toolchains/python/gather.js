// Gathers what the image is built from into target/guest.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync } from "node:fs";
import { writeNotices } from "../../release/notices.mjs";

const GUEST = "target/guest";

mkdirSync(GUEST, { recursive: true });
cpSync("node_modules/pyodide/pyodide.asm.wasm", `${GUEST}/python.wasm`);
cpSync("node_modules/pyodide/python_stdlib.zip", `${GUEST}/stdlib.zip`);
rmSync(`${GUEST}/python`, { recursive: true, force: true });
cpSync("src/main/python/_cloche", `${GUEST}/python/_cloche`, { recursive: true });
cpSync("src/main/python/library", `${GUEST}/python`, { recursive: true });

// A container's own Python runs some of the same sources.
cpSync("src/main/python/_cloche", "target/classes/dev/cloche/python/container/_cloche", { recursive: true });

writeNotices("python");
execFileSync("python3", [
  "src/build/notices.py",
  `${GUEST}/stdlib.zip`,
  "target/classes/META-INF/licenses/python/standard-library-notices.txt",
]);
