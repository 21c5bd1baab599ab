// Drives a server with a client that was written for Piston.

import assert from "node:assert/strict";
import piston from "piston-client";

const client = piston({ server: process.argv[2] });
const { version } = (await client.runtimes()).find(({ language }) => language === "python");

assert.equal((await fetch(`${process.argv[2]}/api/v2/runtimes/`)).status, 200);

const echo = await client.execute(
  "python",
  "import platform, sys; print(platform.python_version(), input(), sys.argv[1:], file=sys.stderr); print('é'); sys",
  { stdin: "typed", version: "3.10.0" },
);
assert.equal(echo.version, version);
assert.equal(echo.run.output, `${version} typed ['1', '2', '3']\né\n`);
assert.deepEqual([echo.run.stdout, echo.run.code, echo.run.status], ["é\n", 0, null]);

const files = [
  { name: "data", content: "6869", encoding: "hex" },
  { name: "main.js", content: "console.log(require('./lib.js')); null.x" },
  { name: "lib.js", content: "module.exports = require('fs').readFileSync('data', 'utf8')" },
];
const failed = (await client.execute({ language: "javascript", files })).run;
assert.deepEqual([failed.stdout, failed.code, failed.status], ["hi\n", 1, "RE"]);
assert.match(failed.stderr, /^TypeError: .*\n +at /);

for (const [status, code] of [
  ["TO", "for (;;);"],
  ["OL", "for (;;) console.log('x'.repeat(1e5))"],
  ["EL", "for (;;) console.error('x'.repeat(1e5))"],
]) {
  const { run } = await client.execute("js", code, { runTimeout: status === "TO" ? 300 : 4000 });
  assert.deepEqual([run.status, run.signal, run.code], [status, "SIGKILL", null]);
}
