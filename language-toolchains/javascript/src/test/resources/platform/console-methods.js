console.log("%s is %d, %i or %f%%", "n", "4.5", 4.5, "4.5kg", "extra");
console.log("%j %O %c|%s %s", { a: 1 }, { b: [2] }, "color: red", { c: { d: 1 } });
console.log("100%", "%%");
console.error("this goes to stderr");
console.assert(false, "so does this");

console.group("outer");
console.info("two\nlines");
console.groupEnd();
console.count();
console.count();
console.countReset();
console.count();

console.table([
  { name: "Ada", born: 1815 },
  { name: "李白", tags: ["poet"] },
]);
console.table({ first: { a: 1, b: 2 }, second: { a: 3 } }, ["a"]);
console.table([1, "two", [3]]);
console.table(new Map([["key", { a: 1 }]]));
console.table("not tabular");
