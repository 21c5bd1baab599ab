class Point {
  x = 1;
  y = 2;
}
class Pixel extends Point {}
const cycle = { name: "loop" };
cycle.self = cycle;
const sparse = [1];
sparse[4] = 5;

console.log("text", 42, -0, 1e21, 10n, true, null, undefined, Symbol("s"));
console.log();
console.log({ a: 1, "b-c": "it's", nested: { list: [1, { deeper: { deepest: 1 } }] } });
console.log([], {}, [[]], Object.create(null), new Map(), new Set());
console.log(
  new Point(),
  Point,
  Pixel,
  Math.max,
  () => 1,
  async function load() {},
);
console.log(new Map([["a", { b: 1 }]]), new Set([1, "two"]), new WeakSet());
console.log(new Date(0), new Date(Number.NaN), /a+/gi, Object(1), Object("ab"));
console.log(cycle, sparse, "abc".match(/b/), new Uint8Array([1, 2]), new ArrayBuffer(2));
console.log(["line\nbreak", "tab\t\u0001", "'\"", "é\ud800"], { [Symbol("key")]: 1 });
console.log({
  get total() {
    return 1;
  },
});
console.log({ [Symbol.for("nodejs.util.inspect.custom")]: () => "custom" });
const rejected = Promise.reject(7);
rejected.catch(() => "handled");
console.log(Promise.resolve({ id: 1 }), new Promise(() => "never"), rejected);
console.dir({ a: { b: { c: { d: { e: 1 } } } } }, { depth: null });
