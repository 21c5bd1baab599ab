console.log(process.argv.slice(2), process.env.MISSING, process.platform, typeof process.uptime());
console.log(process.hrtime(process.hrtime())[0], typeof process.hrtime.bigint());
console.log(require("node:process") === process, global === globalThis);
console.log(typeof require("node:perf_hooks").performance.now());

process.stdout.write("no newline, ");
process.stdout.write(Buffer.from("bytes\n"));
await new Promise((resolve) => {
  process.nextTick((word) => resolve(console.log(word)), "later");
  console.log("now");
});

process.on("exit", (code) => console.log("exit", code));
process.exit(0);
console.log("unreachable");
