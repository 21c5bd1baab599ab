// The globals through which a main program reaches modules.

import { collectGarbage } from "../host.js";
import { mainFile } from "../main-file.js";
import { pathOf } from "../platform/fs/arguments.js";
import { process } from "../platform/process.js";
import { defineHidden, defineLazy } from "../platform/properties.js";
import { urlModule } from "../platform/url.js";
import { builtinNameOf, builtins } from "./builtins.js";
import { enter, leave } from "./graph.js";
import { describe } from "./import.js";
import { link } from "./link.js";
import { mainModule } from "./main-module.js";
import { namespaces } from "./namespaces.js";
import { folderOf } from "./packages.js";
import { loadUnlessEsModule, requireIn } from "./require.js";

export function installModules() {
  builtins.set("module", {
    builtinModules: [...builtins.keys(), "module"].filter((name) => name !== "test").sort(),
    createRequire,
    isBuiltin: (name) => builtinNameOf(name) !== undefined,
  });
  process.getBuiltinModule = (name) => builtins.get(builtinNameOf(name));
  // What generated code calls.
  const hooks = {
    describe,
    enter,
    exportDefault,
    leave,
    link,
    load: loadUnlessEsModule,
    namespaces,
    preload,
  };
  defineLazy(hooks, "meta", () => Object.assign(describe({}, mainModule.filename), { main: true }));
  defineHidden(globalThis, {
    require: requireIn(mainModule.path),
    module: mainModule,
    exports: mainModule.exports,
    __dirname: mainModule.path,
    __filename: mainModule.filename,
    __cloche: hooks,
  });
}

export function nameMainFile(name) {
  mainFile.name = name;
  mainModule.filename = `/work/${name}`;
  mainFile.path = mainModule.filename;
  globalThis.__filename = mainModule.filename;
}

/** Makes the main program the file at a path, for itself and for modules that load it back. */
export function placeScript(path) {
  nameMainFile(path);
  mainFile.name = mainModule.filename;
  mainModule.path = folderOf(mainModule.filename);
  const require = requireIn(mainModule.path);
  require.cache[mainModule.filename] = mainModule;
  defineHidden(globalThis, { __dirname: mainModule.path, require });
}

export function renewMainExports() {
  mainModule.exports = {};
  globalThis.exports = mainModule.exports;
}

function createRequire(location) {
  const isUrl = typeof location === "string" && location.startsWith("file:");
  const path = isUrl ? urlModule.fileURLToPath(location) : pathOf(location);
  if (!path.startsWith("/"))
    throw new TypeError("createRequire takes a file URL or an absolute path.");
  return requireIn(folderOf(path));
}

function exportDefault(value) {
  mainModule.exports.default = value;
}

/** The whole of the call after which an embedder's image is taken. */
async function preload(specifiers) {
  for (const specifier of specifiers) await link(specifier, []);
  collectGarbage();
}
