// Drives a server with the official MCP client: over HTTP given a URL and a key, else over stdio.
// The first argument is "stateless" for revision 2026-07-28, or else "handshake".

import assert from "node:assert/strict";

const [revision, target, ...args] = process.argv.slice(2);
const isStateless = revision === "stateless";
const modules = isStateless
  ? ["client", "client/stdio"]
  : ["index", "stdio", "streamableHttp"].map((name) => `sdk/client/${name}.js`);
const { Client, StdioClientTransport, StreamableHTTPClientTransport } = Object.assign(
  {},
  ...(await Promise.all(modules.map((name) => import(`@modelcontextprotocol/${name}`)))),
);
const client = new Client(
  { name: "test", version: "1" },
  isStateless ? { versionNegotiation: { mode: { pin: "2026-07-28" } } } : {},
);
await client.connect(
  target.startsWith("http:")
    ? new StreamableHTTPClientTransport(new URL(target), {
        requestInit: { headers: { authorization: `Bearer ${args[0]}` } },
      })
    : new StdioClientTransport({ command: target, args }),
);

const call = (name, fields) => client.callTool({ name, arguments: fields });
const run = async (fields) =>
  JSON.parse((await call("run_code", { language: "python", ...fields })).content[0].text);

const { description } = (await client.listTools()).tools.find(({ name }) => name === "run_code");
assert.match(description, /20 s in all.*declare const kv.*```python/s);

assert.deepEqual(await run({ code: "print('é'); kv.set('k', inputs); kv.get('k')", input: [1] }), {
  status: "ok",
  value: [1],
  stdout: "é\n",
});

const { session } = await run({ code: "total = 40", session: "new" });
assert.equal((await run({ code: "total + 2", session })).value, 42);
await call("close_session", { session });
assert.match(
  (await call("run_code", { language: "python", code: "total", session })).content[0].text,
  /no such session/,
);

const failed = await call("run_code", {
  language: "typescript",
  code: "\nthrow new Error('no' as string)",
});
assert.equal(failed.isError, true);
assert.equal(JSON.parse(failed.content[0].text).error, "Error: no (line 2)");

const drawn = await call("run_code", {
  language: "python",
  code: "open('empty.png', 'w'); [open(f'a.{x}', 'w').write('GIF89a') for x in ('gif', 'txt')]",
});
assert.deepEqual(drawn.content.slice(1), [
  { type: "image", data: "R0lGODlh", mimeType: "image/gif" },
]);

const answers = await Promise.all(
  Array.from({ length: 40 }, (_, input) => run({ code: "inputs", input })),
);
assert.deepEqual(
  answers.map(({ value }) => value),
  [...answers.keys()],
);

assert.equal(
  (await call("run_code", { language: "python", code: "1", tenant: "other" })).isError,
  true,
);
const progress = [];
const slow = {
  language: "javascript",
  code: "await new Promise((done) => setTimeout(done, 4500))",
};
const options = { onprogress: (news) => progress.push(news.progress) };
await client.callTool(
  { name: "run_code", arguments: slow },
  ...(isStateless ? [options] : [undefined, options]),
);
assert.ok(progress.length > 1 && progress[0] < progress[1], String(progress));
await client.close();
