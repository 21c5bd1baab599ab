const assert = require("node:assert");
const strict = require("node:assert/strict");

function report(check) {
  try {
    check();
    console.log("passed");
  } catch (error) {
    console.log(error instanceof assert.AssertionError, error.code, error.message.split("\n")[0]);
  }
}

report(() => assert.equal(1, "1"));
report(() => strict.equal(1, 2));
report(() => assert(false, "own message"));
report(() =>
  strict.deepEqual({ a: [new Map([[1, new Date(0)]])] }, { a: [new Map([[1, new Date(0)]])] }),
);
report(() => strict.deepEqual(new Set([1]), new Set([2])));
report(() => assert.throws(() => JSON.parse("{"), SyntaxError));
report(() => assert.throws(() => JSON.parse("1")));
report(() => strict.deepEqual(new URL("https://a.example"), new URL("https://b.example")));
report(() => assert.match("abc", /b/));
await assert.rejects(Promise.reject(new Error("boom")), { message: "boom" });
await assert.rejects(Promise.reject(new Error("boom")), /boom/);
