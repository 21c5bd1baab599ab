// `node:vm`. A context has its own variables, but shares the built-in objects with its program.

import { compile, evaluate } from "../host.js";
import { translated } from "../translation.js";

const DECLARATION = /\b(function\b[\s*]*|(?:let|const|class)\s+)([A-Za-z_$][\w$]*)/g;
const DEFAULT_FILE = "evalmachine.<anonymous>";

/** What a new context has, besides the capitalised names of the standard. */
const STANDARD =
  /^(?:NaN|Infinity|undefined|eval|is(?:Finite|NaN)|parse(?:Float|Int)|(?:de|en)codeURI(?:Component)?|(?:un)?escape)$/;
const NOT_STANDARD =
  /^(?:[a-z_]|Abort|Buffer|Blob|File|Form|Headers|Re(?:quest|sponse)|URL|Text|Event|CustomEvent)|Stream$/;

/** Each context's `let`, `const` and `class` variables. */
const lexicals = new WeakMap();

const isStandard = (name) =>
  STANDARD.test(name) || (name in globalThis && !NOT_STANDARD.test(name));

function scopeOf(context, hoisted, typeOfNames) {
  const own = lexicals.get(context);
  const ownerOf = (name) =>
    name in own ? own : name in context || !isStandard(name) ? context : globalThis;
  return new Proxy(
    {},
    {
      has: (_, name) => !hoisted.has(name),
      get(_, name) {
        if (name === Symbol.unscopables) return undefined;
        if (name === "globalThis") return context;
        // `with` cannot tell `typeof x`, or a `var` that is not yet set, from any other reading.
        if (name in ownerOf(name) || typeOfNames.has(name)) return ownerOf(name)[name];
        throw new ReferenceError(`${name} is not defined`);
      },
      set: (_, name, value) => Reflect.set(name in own ? own : context, name, value),
    },
  );
}

/** Runs what `addTicks` has rewritten. Scripts may run inside each other, and outlive their timeouts. */
function within(timeout, run) {
  const outer = globalThis.__tick;
  const deadline = performance.now() + timeout;
  const setTick = (value) =>
    Object.defineProperty(globalThis, "__tick", { value, configurable: true });
  setTick(() => {
    outer?.();
    if (performance.now() < deadline) return;
    const error = new Error(`Script execution timed out after ${timeout}ms`);
    throw Object.assign(error, { code: "ERR_SCRIPT_EXECUTION_TIMEOUT" });
  });
  try {
    return run();
  } finally {
    setTick(outer ?? (() => {}));
  }
}

class Script {
  #code;
  #file;

  constructor(code, options) {
    this.#code = `${code}`;
    this.#file = (typeof options === "string" ? options : options?.filename) ?? DEFAULT_FILE;
    compile(this.#code, this.#file);
  }

  runInThisContext(options) {
    return this.#timed(options, (code) => evaluate(compile(code, this.#file)));
  }

  runInNewContext(context, options) {
    return this.runInContext(createContext(context), options);
  }

  runInContext(context, options) {
    if (!isContext(context))
      throw new TypeError(
        'The "contextifiedObject" argument must be a vm.Context. Use vm.createContext.',
      );
    return this.#timed(options, (code) => this.#runIn(context, code));
  }

  #timed(options, run) {
    if (!options?.timeout) return run(this.#code);
    const code = translated("addTicks", this.#code, this.#file);
    return within(options.timeout, () => run(code));
  }

  #runIn(context, code) {
    const declared = [...code.matchAll(DECLARATION)].filter(([, , name]) =>
      this.#declaresAtTop(name),
    );
    const functions = declared
      .filter(([, kind]) => kind.startsWith("function"))
      .map(([, , name]) => name);
    const variables = declared
      .map(([, , name]) => name)
      .filter((name) => !functions.includes(name));
    const mayBeUnset = new Set(
      Array.from(code.matchAll(/\b(?:typeof[\s(]+|var\s+)([\w$]+)/g), ([, name]) => name),
    );
    const scope = scopeOf(
      context,
      new Set([...functions, "__code", "__keep", "__tick", "eval"]),
      mayBeUnset,
    );
    const keep = (name, get, set) =>
      Object.defineProperty(lexicals.get(context), name, { get, set, configurable: true });
    const prologue = [
      ...functions.map((name) => `this.${name} = ${name};`),
      ...variables.map(
        (name) => `__keep("${name}", () => ${name}, (__value) => { ${name} = __value });`,
      ),
    ];
    const strict = /^\s*(["'])use strict\1/.test(code) ? '"use strict";' : "";
    const run = evaluate(
      compile(
        "(function (__scope, __code, __keep) { with (__scope) return eval(__code) })",
        this.#file,
      ),
    );
    return run.call(context, scope, `${strict}${prologue.join("")}void 0;${code}`, keep);
  }

  /** A second declaration of the name is an error just if the first is at the top level. */
  #declaresAtTop(name) {
    try {
      compile(`${this.#code}\n;let ${name};`, this.#file);
      return false;
    } catch {
      return true;
    }
  }
}

function createContext(context = {}) {
  if (!isContext(context)) lexicals.set(context, { __proto__: null });
  return context;
}

const isContext = (object) => lexicals.has(object);

export const modules = {
  vm: {
    Script,
    compileFunction: (code, parameters = []) => new Function(...parameters, code),
    createContext,
    isContext,
    runInContext: (code, context, options) =>
      new Script(code, options).runInContext(context, options),
    runInNewContext: (code, context, options) =>
      new Script(code, options).runInNewContext(context, options),
    runInThisContext: (code, options) => new Script(code, options).runInThisContext(options),
  },
};
