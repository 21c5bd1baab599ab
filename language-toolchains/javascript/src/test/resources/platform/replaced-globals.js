const assert = require("node:assert");
const { createHash } = require("node:crypto");
const { URL: Address } = require("node:url");
const { log } = console;

for (const name of ["Buffer", "TextDecoder", "TextEncoder", "URL", "URLSearchParams", "console"]) {
  globalThis[name] = undefined;
}
log(new Address("https://a.example/?q=é").searchParams.get("q"));
log(createHash("md5").update("a").digest("hex"));
log(structuredClone(new Map([[1, 2]])));
assert.throws(() => assert.strictEqual(1, 2), { name: "AssertionError" });
