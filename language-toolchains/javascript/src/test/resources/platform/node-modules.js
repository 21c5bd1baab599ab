const { AsyncLocalStorage } = require("node:async_hooks");
const { Console } = require("node:console");
const fs = require("node:fs");
const net = require("node:net");
const { PerformanceObserver } = require("node:perf_hooks");
const querystring = require("node:querystring");
const url = require("node:url");
const util = require("node:util");
const vm = require("node:vm");

console.log(
  { ...querystring.parse("a=1&a=2&b=%C3%A9") },
  url.resolve("http://a/b/c", "../d"),
  url.format({ protocol: "https", host: "a", query: { q: 1 } }),
  url.domainToASCII("é.example"),
);
console.log(
  util.parseArgs({
    args: ["-v", "--name", "a", "rest"],
    options: { v: { type: "boolean" }, name: { type: "string" } },
    allowPositionals: true,
  }),
);
console.log(
  net.isIP("10.0.0.1"),
  net.isIP("::1"),
  net.isIP("300.1.1.1"),
  require("node:tty").isatty(99),
  require("node:os").constants.signals.SIGINT,
);
console.log(
  new TextDecoder("shift_jis").decode(Uint8Array.of(0x93, 0xfa)),
  new TextDecoder("windows-1251").decode(Uint8Array.of(0xc4)),
);

const context = vm.createContext({ n: 1 });
vm.runInContext(
  "var a = n + 1; let b = 5; function twice(x) { const b = 2; return b * x } c = 3",
  context,
);
console.log(
  vm.runInContext(
    "b++; [twice(a), b, c, typeof require, typeof process, Math.PI > 3].join()",
    context,
  ),
  Object.keys(context).sort(),
);
try {
  vm.runInNewContext("unknown + 1");
} catch (error) {
  console.log(error.name, error.message);
}

const lines = [];
new Console(
  new (require("node:stream").Writable)({
    write: (chunk, _, done) => done(null, lines.push(`${chunk}`)),
  }),
).log("own", 1);
console.log(
  lines,
  fs.readFileSync(__filename, "utf8").startsWith("const { Async"),
  process.argv[1] === __filename,
);

async function main() {
  const storage = new AsyncLocalStorage();
  const later = async (delay) => {
    await new Promise((done) => setTimeout(done, delay));
    return storage.getStore();
  };
  console.log(
    await Promise.all([storage.run("a", later, 5), storage.run("b", later, 1), later(2)]),
  );

  const seen = new Promise((done) =>
    new PerformanceObserver((list) => done(list.getEntries())).observe({ entryTypes: ["measure"] }),
  );
  performance.mark("from", { startTime: 1 });
  performance.mark("to", { startTime: 3.5 });
  performance.measure("between", "from", "to");
  console.log((await seen).map(({ name, duration }) => [name, duration]));

  const folder = fs.mkdtempSync("/tmp/listing");
  await fs.promises.writeFile(`${folder}/pieces`, ["a", "b"]);
  for await (const { name } of await fs.promises.opendir(folder))
    console.log(name, fs.readFileSync(`${folder}/${name}`, "utf8"));
}
main();
