const order = { lines: [{ sku: "a" }], total: 3 };
const missing = undefined;
const ATTEMPTS = [
  () => order.totl(1, order.total > 2 ? "a" : "b"),
  () => missing(),
  (given) => given(order.lines.length),
  () => order.lines.length.toFixd(2),
  function local() {
    const sum = order.total && 5;
    return [1, sum(order?.total ?? 0)];
  },
];
for (const attempt of ATTEMPTS) {
  try {
    attempt();
  } catch (error) {
    console.log(error.stack.split("\n")[0]);
  }
}
console.log(new Error().stack.split("\n")[0], new Error("a").stack.endsWith("\n"));

if (/(\d+)-(x)?(\d+)/.test("pages 12-34 é")) {
  console.log("%s", { printing: "runs patterns of its own" }.printing);
  console.log([
    RegExp.$1,
    RegExp.$2,
    RegExp.$3,
    RegExp.$4,
    RegExp.lastMatch,
    RegExp.leftContext,
    RegExp.rightContext,
    RegExp.lastParen,
  ]);
}
console.log("a-b".replace(/(\w)-/, () => RegExp.$1.toUpperCase()));

const letters = new Set("abc").values();
letters.next();
console.log(letters, new Set([1]).entries(), new Map().keys(), [...letters]);
