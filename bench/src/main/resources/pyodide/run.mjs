// Runs the Python program that its argument holds on Pyodide, as `python -c` would.

import { readSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [module, code] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(module));
const pyodide = await loadPyodide();
pyodide.setStdin({ read: (buffer) => readSync(0, buffer) });
pyodide.mountNodeFS("/data", ".");
pyodide.FS.chdir("/data");
pyodide.runPython(code);
