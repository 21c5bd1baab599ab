// Drives a server with E2B's client. The argument names a container's template, if there is one.

import assert from "node:assert/strict";
import { Sandbox } from "@e2b/code-interpreter";

const template = process.argv[2];
const options = { envs: { A: "1" }, metadata: { job: "from node" } };
const sandbox = await (template ? Sandbox.create(template, options) : Sandbox.create(options));
const { commands, files } = sandbox;

let printed = "";
const onStdout = ({ line }) => {
  printed += line;
};
const first = await sandbox.runCode("import os; x = 41; print(os.environ['A']); x + 1", {
  onStdout,
});
assert.deepEqual([first.text, printed], ["42", "1\n"]);
assert.equal((await sandbox.runCode("1 / 0")).error.name, "ZeroDivisionError");

const context = await sandbox.createCodeContext({ language: "javascript" });
await files.write([
  { path: "a/é.txt", data: "hello" },
  { path: "b", data: new Uint8Array([0, 255]).buffer },
]);
await sandbox.runCode("const fs = require('fs'); fs.copyFileSync('a/é.txt', 'c')", { context });
assert.equal((await sandbox.runCode("process.cwd()", { context })).text, "/home/user");
assert.equal((await sandbox.listCodeContexts()).length, 2);
assert.equal(await files.read("c"), "hello");
assert.deepEqual([...(await files.read("b", { format: "bytes" }))], [0, 255]);
assert.deepEqual(
  (await files.list("/home/user")).map(({ name, type }) => `${name} ${type}`),
  ["a dir", "b file", "c file"],
);
assert.deepEqual([await files.exists("none"), await files.makeDir("a")], [false, false]);
await assert.rejects(files.read("none"), { name: "FileNotFoundError" });

const listed = await Sandbox.list({ query: { metadata: options.metadata } }).nextItems();
assert.deepEqual(
  listed.map(({ sandboxId }) => sandboxId),
  [sandbox.sandboxId],
);
await sandbox.setTimeout(3_600_000);
assert.ok((await sandbox.getInfo()).endAt - Date.now() > 3_000_000);

if (template) {
  assert.equal((await commands.run("cat c")).stdout, "hello");
  await assert.rejects(commands.run("echo no >&2; exit 3"), { exitCode: 3, stderr: "no\n" });
  assert.ok(await (await commands.run("sleep 99", { background: true })).kill());
} else {
  await assert.rejects(commands.run("ls"), /not offered/);
  assert.ok(await sandbox.pause());
  assert.equal((await (await Sandbox.connect(sandbox.sandboxId)).runCode("x")).text, "41");
}
await sandbox.kill();
assert.equal(await sandbox.isRunning(), false);
