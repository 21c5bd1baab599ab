const util = require("node:util");

console.log(util.format("%s:%d", "a", 1, [2]));
console.log(util.inspect({ b: [1], a: { c: 2 } }, { sorted: true, compact: false }));
console.log([util.inspect({ a: 1, b: "two" }, { colors: true })]);
console.log(util.inspect({ a: { b: { c: { d: 1 } } } }, false, 0));
console.log(
  util.isDeepStrictEqual([1, { a: 2 }], [1, { a: 2 }]),
  util.isDeepStrictEqual([1], ["1"]),
);
console.log(util.types.isDate(new Date()), util.types.isDate(Object.create(Date.prototype)));
console.log(await util.promisify((value, callback) => callback(null, value * 2))(21));

function Base() {}
function Derived() {}
util.inherits(Derived, Base);
console.log(new Derived() instanceof Base);
