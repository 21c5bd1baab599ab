// The imports of the main program. It is a script, so its bindings are global getters.

import { mainModule } from "./main-module.js";
import { evaluateEsModule, namespaces } from "./namespaces.js";
import { loadUnlessEsModule } from "./require.js";
import { resolve } from "./resolve.js";

/**
 * Takes a local name, an imported name, and whether that may be only a type, for each binding.
 * Returns a promise if the module has to wait.
 */
export function link(specifier, bindings) {
  const id = resolve(specifier, mainModule.path, "import");
  const module = loadUnlessEsModule(id);
  if (module) return bindExports(specifier, bindings, module.exports);
  const finish = () => bindNamespace(specifier, bindings, namespaces.get(id));
  return evaluateEsModule(id)?.then(finish) ?? finish();
}

function bindNamespace(specifier, bindings, namespace) {
  for (const binding of bindings) {
    const [local, imported] = binding;
    if (imported === "*") bind(local, () => namespace);
    else bindProperty(specifier, namespace, binding);
  }
}

function bindExports(specifier, bindings, exports) {
  for (const binding of bindings) {
    const [local, imported] = binding;
    if (imported === "*" || imported === "default") {
      const whole = imported === "*" ? namespaceOf(exports) : exports;
      bind(local, () => whole);
    } else {
      bindProperty(specifier, Object(exports), binding);
    }
  }
}

function bindProperty(specifier, exports, [local, imported, mayBeType]) {
  if (!(imported in exports)) {
    if (mayBeType) return;
    throw new SyntaxError(`The module '${specifier}' has no export named '${imported}'.`);
  }
  bind(local, () => exports[imported]);
}

/** In a session the name may have been declared before, and may be again. */
function bind(local, get) {
  const set = (value) =>
    Object.defineProperty(globalThis, local, { value, writable: true, enumerable: true });
  const isBound = Reflect.defineProperty(globalThis, local, { get, set, configurable: true });
  if (!isBound) globalThis[local] = get();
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
