// The imports of the main program. It is a script, so its bindings are global getters.

import { evaluateEsModule, namespaces } from "./namespaces.js";
import { loadUnlessEsModule } from "./require.js";
import { resolve } from "./resolve.js";

/** Takes pairs of a local and an imported name. Returns a promise if the module has to wait. */
export function link(specifier, bindings) {
  const id = resolve(specifier, "/work", "import");
  const module = loadUnlessEsModule(id);
  if (module) return bindExports(specifier, bindings, module.exports);
  const finish = () => bindNamespace(specifier, bindings, namespaces.get(id));
  return evaluateEsModule(id)?.then(finish) ?? finish();
}

function bindNamespace(specifier, bindings, namespace) {
  for (const [local, imported] of bindings) {
    if (imported === "*") bind(local, () => namespace);
    else bindProperty(specifier, local, namespace, imported);
  }
}

function bindExports(specifier, bindings, exports) {
  for (const [local, imported] of bindings) {
    if (imported === "*" || imported === "default") {
      const whole = imported === "*" ? namespaceOf(exports) : exports;
      bind(local, () => whole);
    } else {
      bindProperty(specifier, local, Object(exports), imported);
    }
  }
}

function bindProperty(specifier, local, exports, imported) {
  if (!(imported in exports)) {
    throw new SyntaxError(`The module '${specifier}' has no export named '${imported}'.`);
  }
  bind(local, () => exports[imported]);
}

function bind(local, get) {
  Object.defineProperty(globalThis, local, { get, configurable: true });
}

/** An object like the namespace of an ES module, for what `require` would return. */
function namespaceOf(exports) {
  const namespace = { __proto__: null };
  for (const key of Object.keys(exports ?? {})) {
    if (key !== "default")
      Object.defineProperty(namespace, key, { get: () => exports[key], enumerable: true });
  }
  return Object.defineProperty(namespace, "default", { value: exports, enumerable: true });
}
