const shared = { n: 1 };
const original = {
  date: new Date(0),
  pattern: /a/g,
  map: new Map([[shared, new Set([shared])]]),
  bytes: new Uint16Array([1, 2, 3]).subarray(1),
  big: 10n,
  missing: undefined,
};
original.self = original;

const copy = structuredClone(original);
console.log(copy);
const [[key, set]] = copy.map;
console.log(copy.self === copy, key !== shared, set.has(key), copy.map instanceof Map);

const error = structuredClone(new RangeError("too far", { cause: 1 }));
console.log(error instanceof RangeError, error.message, error.cause);

const moved = new ArrayBuffer(8);
console.log(structuredClone(moved, { transfer: [moved] }).byteLength, moved.byteLength);

for (const value of [() => 1, Symbol("s"), new WeakMap()]) {
  try {
    structuredClone({ value });
  } catch (failure) {
    console.log(failure.name);
  }
}
