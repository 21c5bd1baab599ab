const events = require("node:events");
const fs = require("node:fs");
const vm = require("node:vm");
const zlib = require("node:zlib");
const { Readable } = require("node:stream");
const { text } = require("node:stream/consumers");
const { pipeline } = require("node:stream/promises");

async function main() {
  const folder = fs.mkdtempSync("/tmp/watched");
  const watcher = fs.watch(folder);
  fs.writeFileSync(`${folder}/a`, "");
  console.log(await events.once(watcher, "change"));
  watcher.close();
  await pipeline(new Blob(["abc"]).stream(), fs.createWriteStream(`${folder}/a`));
  console.log(fs.statSync(`${folder}/a`, { bigint: true }).size);
  const members = Readable.from([zlib.gzipSync("one "), zlib.gzipSync("two")]);
  console.log(await text(members.pipe(zlib.createGunzip())));
}

try {
  vm.runInNewContext("for (;;) try { while (true) {} } catch {}", {}, { timeout: 20 });
} catch (error) {
  console.log(
    error.code,
    vm.runInNewContext("let n = 0; while (n < 3) n++; n", {}, { timeout: 9000 }),
  );
}
process.env.PORT = 80;
console.log(process.env.PORT === "80", require("node:path").win32.join("C:", "a", "..", "b"));
process.once("beforeExit", () => setTimeout(console.log, 1, "after all"));
main();
