// A main program's way to modules on Node. The job's own files may mix `import`, `require` and
// TypeScript, as they may in an isolate; packages load as Node has them.

import { readFileSync } from "node:fs";
import Module from "node:module";
import { dirname } from "node:path";
import { compileFunction } from "node:vm";
import { transform } from "sucrase/dist/esm/index.js";

let isLenient = false;

/** Returns a module whose `evaluate` takes an expression that rewrite.js has made. */
export function newMainModule(filename) {
  if (!isLenient) loadOwnFilesLeniently();
  const main = new Module(".");
  Object.assign(main, { filename, paths: Module._nodeModulePaths(dirname(filename)) });
  process.mainModule = main;
  main.evaluate = (code) => main._compile(`return ${code}`, filename);
  const importFromMain = main.evaluate("(specifier) => import(specifier)");
  globalThis.__cloche = {
    exportDefault: (value) => Object.assign(main.exports, { default: value }),
    link: async (specifier, bindings) =>
      bind(specifier, bindings, await load(specifier, main, importFromMain)),
    meta: { dirname: dirname(filename), filename, main: true, url: `file://${filename}` },
  };
  return main;
}

/** Only `require` finds the image's global packages, and only `import` loads an ES package. */
async function load(specifier, main, importFromMain) {
  try {
    const exports = main.require(specifier);
    return exports?.__esModule
      ? { default: exports, ...exports }
      : { ...exports, default: exports };
  } catch (error) {
    if (!/^ERR_(?:REQUIRE_|PACKAGE_PATH_NOT_EXPORTED)/.test(error?.code)) throw error;
    return importFromMain(specifier);
  }
}

function bind(specifier, bindings, namespace) {
  for (const [local, imported, mayBeType] of bindings) {
    if (imported !== "*" && !(imported in namespace) && !mayBeType) {
      throw new SyntaxError(`The module '${specifier}' has no export named '${imported}'.`);
    }
    const get = () => (imported === "*" ? namespace : namespace[imported]);
    // A later cell may give the name another value.
    const set = (value) => Object.defineProperty(globalThis, local, { value, writable: true });
    Object.defineProperty(globalThis, local, { get, set, configurable: true });
  }
}

function loadOwnFilesLeniently() {
  isLenient = true;
  const loadAsNodeDoes = Module._extensions[".js"];
  const loadOwn = (module, filename) => {
    const source = readFileSync(filename, "utf8");
    const isTyped = filename.endsWith(".ts");
    if (
      filename.includes("/node_modules/") ||
      !(isTyped || /^\s*(?:import|export)\b/m.test(source))
    ) {
      return loadAsNodeDoes(module, filename);
    }
    const transforms = isTyped ? ["typescript", "imports"] : ["imports"];
    const { code } = transform(source, { transforms, disableESTransforms: true });
    return isTyped || isScript(code)
      ? module._compile(code, filename)
      : loadAsNodeDoes(module, filename);
  };
  Object.assign(Module._extensions, { ".js": loadOwn, ".ts": loadOwn });
}

/** Top-level `await` and `import.meta` work only in what Node itself takes for an ES module. */
function isScript(code) {
  try {
    return Boolean(compileFunction(code));
  } catch {
    return false;
  }
}
