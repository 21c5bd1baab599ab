// The hooks of the interpreter's own loader, which links and runs ES modules. Any other kind of module
// is shown to it as a facade: an ES module that loads the real one, and exports what that does.

import { unavailable } from "../platform/absent.js";
import { urlModule } from "../platform/url.js";
import { ask } from "../translation.js";
import { BUILTIN_PREFIX, builtins } from "./builtins.js";
import { addModule } from "./graph.js";
import { mainModule } from "./main-module.js";
import { folderOf } from "./packages.js";
import { resolve } from "./resolve.js";
import { readModule } from "./source.js";

/** The name of a module whose specifiers are the interpreter's names already. */
export const IMPORTER = "cloche:import";

/** Loads what a module, or the main program, imports. Returns the interpreter's name for it. */
export function resolveModule(importer, specifier) {
  if (importer === IMPORTER) return specifier;
  return addToInterpreter(
    resolve(specifier, importer.startsWith("/") ? folderOf(importer) : mainModule.path, "import"),
  );
}

/** Returns the interpreter's name for a module, which has not run unless it was loaded before. */
export const addToInterpreter = (id) => addModule(id, sourceOf);

/** The interpreter asks for source only if an import has attributes, which make it another module. */
export function loadModule(name) {
  const id = name.replace(/\?\d+$/, "");
  if (id.endsWith(".json")) return facade(id, []);
  throw unavailable(
    `Importing ${id} with attributes`,
    "Only JSON takes them; read other files with fs.",
    TypeError,
  );
}

function sourceOf(id) {
  if (id.startsWith(BUILTIN_PREFIX))
    return facade(id, Object.keys(builtins.get(id.slice(BUILTIN_PREFIX.length))));
  if (id.endsWith(".json")) return facade(id, []);
  const { source, body } = readModule(id);
  if (body) return facade(id, exportedNames(id, source, new Set([id])));
  if (!source.includes("import.meta")) return source;
  return `__cloche.describe(import.meta, ${JSON.stringify(id)});${source}`;
}

/** Fills in the `import.meta` of a file. */
export function describe(meta, filename) {
  const urlOf = (id) => (id.startsWith(BUILTIN_PREFIX) ? id : urlModule.pathToFileURL(id).href);
  return Object.assign(meta, {
    dirname: folderOf(filename),
    filename,
    main: false,
    resolve: (specifier) =>
      /^\.{0,2}\//.test(specifier)
        ? new urlModule.URL(specifier, meta.url).href
        : urlOf(resolve(specifier, folderOf(filename), "import")),
    url: urlOf(filename),
  });
}

function facade(id, names) {
  const exports = [...new Set(names)]
    .filter((name) => name !== "default")
    .map((name) => JSON.stringify(name))
    .map((name, i) => `const v${i} = all?.[${name}]; export { v${i} as ${name} };`);
  return `const all = __cloche.load(${JSON.stringify(id)}).exports; export default all; ${exports.join("")}`;
}

/** The names are needed before the module's turn to run, so they come from its text. */
function exportedNames(id, source, seen) {
  const { exports = [], reexports = [] } = ask("commonJsExports", source);
  return exports.concat(reexports.flatMap((specifier) => reexportedNames(specifier, id, seen)));
}

function reexportedNames(specifier, from, seen) {
  try {
    const id = resolve(specifier, folderOf(from), "require");
    if (seen.has(id) || id.startsWith(BUILTIN_PREFIX)) return [];
    return exportedNames(id, readModule(id).source, seen.add(id));
  } catch {
    // The module may never reach that `require`. If it does, it fails then.
    return [];
  }
}
