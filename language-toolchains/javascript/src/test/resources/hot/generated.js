// Makes random functions from the seed in `input`, calls them, and prints all that they did.

let state = input * 7919 + 1;
const below = (count) => {
  state = (state * 48271) % 2147483647;
  return state % count;
};
const pick = (items) => items[below(items.length)];
const oneOf = (...makers) => pick(makers)();

const LITERALS = `0 1 -1 2 7 31 255 2147483647 -2147483648 4294967296 0.5 -0 NaN 1e21 null undefined
  true false "" "a" "7" "x" "length" 3n [] [1,2,3] {} {x:1} {x:"s",y:{x:2}} {y:1,x:2}`.split(/\s+/);
const OBJECTS = ["p", "q", "list", "bytes", "floats", "odd", "proxy", "this", "Base.prototype"];
const BINARY = "+ + - * / % & | ^ << >> >>> < <= > >= == != === !== && || ?? ** in".split(" ");
const ASSIGNING = "= = = += -= *= |= ??= &&=".split(" ");

const variable = () => pick(["a", "b", "c", "d", "shared", "free"]);
const field = () => pick(["x", "x", "y", "z", "length", "twice"]);
const holder = (depth) => (below(4) ? pick(OBJECTS) : `(${expression(depth)})`);
const place = (depth) =>
  oneOf(
    variable,
    variable,
    () => `${holder(depth)}.${pick(["x", "y", "z", "twice"])}`,
    () => `${holder(depth)}[${pick(["0", "1", "2", '"x"'])}]`,
  );

function expression(depth) {
  if (depth <= 0) return oneOf(variable, variable, () => `(${pick(LITERALS)})`);
  const inner = () => expression(depth - 1 - below(2));
  return oneOf(
    () => `(${inner()} ${pick(BINARY)} ${inner()})`,
    () => `(${inner()} ${pick(BINARY)} ${inner()})`,
    () => `(${pick(["-", "!", "~", "+", "typeof ", "void "])}${inner()})`,
    () => `(${inner()} ? ${inner()} : ${inner()})`,
    () => `(${place(depth - 1)} ${pick(ASSIGNING)} ${inner()})`,
    () => `(${place(depth - 1)}${pick(["++", "--"])})`,
    () => `(${pick(["++", "--"])}${place(depth - 1)})`,
    () => `${holder(depth - 1)}${pick([".", "?."])}${field()}`,
    () => `${holder(depth - 1)}[${inner()}]`,
    () => `${pick(["note", "p.sum", "q.sum", "Math.max", "Math.floor"])}(${inner()}, ${inner()})`,
    () => `new ${pick(["Base", "Derived"])}(${inner()})`,
    () => `(${inner()} instanceof ${pick(["Base", "Derived", "Array"])})`,
    () => `({ x: ${inner()}, y: ${inner()} })`,
    () => `[${inner()}, ${inner()}]`,
    () => `(() => ${inner()})()`,
    () => `\`\${${inner()}}!\``,
    () => `(delete ${pick(OBJECTS)}.${field()})`,
  );
}

function statement(depth, isInLoop) {
  const value = () => expression(2);
  if (depth <= 0) return `try { note(${expression(3)}) } catch (e) { note(e) }`;
  const body = (loops = isInLoop) =>
    `{ ${statement(depth - 1, loops)}; ${statement(depth - 1 - below(2), loops)} }`;
  return oneOf(
    () => statement(0),
    () => `if (${value()}) ${body()} else ${body()}`,
    () => `for (let i = 0; i < 3; i++) { d = i; ${body(true)} }`,
    () => `for (let i = 0; i < 2; i++) { later.push(() => i); ${body(true)} }`,
    () => `{ let n = 2; do ${body(true)} while (--n > 0) }`,
    () => `for (c of ${pick(["[p, 2, 'z']", "counting()", "'ab'"])}) ${body(true)}`,
    () => `for (c in { x: 1, y: 2 }) ${body(true)}`,
    () => `try { note(${value()}); ${body()} } catch (e) { note(e); ${body()} }`,
    () => `try ${body()} finally { note("finally") }`,
    () => `switch (${value()}) { case 1: let t = a; case "a": note(t); default: ${body()} }`,
    () => `if (${value()}) ${isInLoop ? pick(["break", "continue"]) : `return ${value()}`}`,
    () => `if (${value()}) return ${value()}`,
    () => `try { [a, c = 5] = [${value()}]; ({ x: b } = ${holder(1)}) } catch (e) { note(e) }`,
    () => pick(RESHAPINGS),
    () => `PAUSE(${value()})`,
  );
}

const RESHAPINGS = [
  "Object.setPrototypeOf(q, Base.prototype)",
  "Object.freeze(p)",
  "Object.preventExtensions(q)",
  "p = new Derived(1)",
  "q = { z: 1, sum: Base.prototype.sum }",
  "Derived.prototype.sum = () => 9",
  "Reflect.defineProperty(Base.prototype, 'z', { set(v) { note(v) }, configurable: true })",
  "Reflect.defineProperty(Base.prototype, 'y', { value: 4, configurable: true })",
  "Reflect.defineProperty(p, 'x', { get: () => 8, configurable: true })",
  "list.length = 1",
];

const SURROUNDINGS = `
  class Base {
    #hidden = 1;
    constructor(x) { this.x = x }
    sum(a, b) { return this.x + a + (#hidden in this ? this.#hidden++ : b) }
    get twice() { return this.x + this.x }
    set twice(value) { this.y = value }
  }
  class Derived extends Base { constructor(x) { super(x); this.z = [x] } }
  function* counting() { try { yield 1; yield 2 } finally { note("closed") } }
  let p = new Base(1), q = new Derived("q"), shared = 3;
  const list = [1, "b", 2.5], bytes = new Uint8Array(2), floats = new Float64Array(3), later = [];
  const odd = { valueOf() { note("valueOf"); p.x = {}; shared = [shared].length; return 2 } };
  const proxy = new Proxy({}, { get: (_, key) => (key === "x" ? note("proxy") : undefined) });
  globalThis.free = 0;`;

const trace = [];
function describe(value, depth = 2) {
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  if (typeof value === "function") return "function";
  if (Object(value) !== value) return `${typeof value} ${Object.is(value, -0) ? "-0" : value}`;
  const members = depth === 0 || value === globalThis ? [] : Object.entries(value);
  return `{${members.map(([key, member]) => `${key}:${describe(member, depth - 1)}`)}}`;
}
function note(value) {
  trace.push(describe(value).slice(0, 200));
  return value;
}

for (let count = 0; count < 4; count++) {
  const isGenerator = below(4) === 0;
  const body = `${statement(2)};\n${statement(2)};\n${statement(1)}`;
  const source = `${pick(["", '"use strict";'])}${SURROUNDINGS}
    function${isGenerator ? "*" : ""} subject(a, b) {
      let c = "c", d = 1.5;
      ${body.replaceAll("PAUSE", isGenerator ? "yield " : "note")};
      return [a, b, c, d];
    }
    for (const args of [[1, 2], [2, 1], ["7", odd], [p, q], [0.5], [2147483647, 3n], [1, 2]]) {
      try {
        const result = subject.apply(p, args);
        note(${isGenerator ? "[...result]" : "result"});
      } catch (error) {
        note(error);
      }
    }
    note([p, q, list, bytes, floats, shared, free, later.map((read) => read())]);`;
  new Function("note", source)(note);
}
console.log(trace.join("\n"));
