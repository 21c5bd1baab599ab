// CommonJS and JSON modules, and `require`.

import { invalidType } from "../platform/arguments.js";
import { BUILTIN_PREFIX, builtinNameOf, builtins } from "./builtins.js";
import { mainModule } from "./main-module.js";
import { evaluateEsModule, namespaces } from "./namespaces.js";
import { folderOf, readJson } from "./packages.js";
import { resolve } from "./resolve.js";
import { readModule } from "./source.js";

const cache = { __proto__: null };

/** The `require` of the modules in a folder. */
export function requireIn(folder) {
  const idOf = (specifier) => {
    if (typeof specifier !== "string") throw invalidType("id", "a string", specifier);
    return resolve(specifier, folder, "require");
  };
  function require(specifier) {
    const id = idOf(specifier);
    const module = loadUnlessEsModule(id);
    return module ? module.exports : requireEsModule(id);
  }
  require.resolve = (specifier) => (builtinNameOf(specifier) ? specifier : idOf(specifier));
  return Object.assign(require, { cache, main: mainModule });
}

/** Returns an object with the module's `exports`, or undefined for an ES module. */
export function loadUnlessEsModule(id) {
  if (id.startsWith(BUILTIN_PREFIX))
    return { exports: builtins.get(id.slice(BUILTIN_PREFIX.length)) };
  if (id in cache || namespaces.has(id)) return cache[id];
  if (id.endsWith(".json")) {
    cache[id] = { id, filename: id, exports: readJson(id), loaded: true };
    return cache[id];
  }
  const { body } = readModule(id);
  return body && run(id, body);
}

function run(id, body) {
  const path = folderOf(id);
  const module = {
    id,
    filename: id,
    path,
    exports: {},
    loaded: false,
    parent: mainModule,
    require: requireIn(path),
  };
  // A cycle sees what has been exported so far.
  cache[id] = module;
  try {
    body.call(module.exports, module.exports, module.require, module, id, path);
  } catch (error) {
    delete cache[id];
    throw error;
  }
  module.loaded = true;
  return module;
}

function requireEsModule(id) {
  if (evaluateEsModule(id)) {
    const error = new Error(`${id} uses top-level await, so it cannot be required. Use import.`);
    throw Object.assign(error, { code: "ERR_REQUIRE_ASYNC_MODULE" });
  }
  const namespace = namespaces.get(id);
  return "module.exports" in namespace ? namespace["module.exports"] : namespace;
}
