const nodeCrypto = require("node:crypto");

for (const name of ["md5", "sha1", "sha256", "sha384", "sha512"]) {
  console.log(nodeCrypto.createHash(name).update("a").update(Buffer.from("é")).digest("hex"));
  console.log(nodeCrypto.createHmac(name, "key".repeat(30)).update("text").digest("base64url"));
}
const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode("abc"));
console.log(digest instanceof ArrayBuffer, Buffer.from(digest).toString("hex"));

console.log(
  /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(crypto.randomUUID()),
);
console.log(crypto.getRandomValues(new Uint32Array(8)).some(Boolean));
console.log(nodeCrypto.randomBytes(16).toString("hex").length);
console.log([...new Set(Array.from({ length: 200 }, () => nodeCrypto.randomInt(1, 4)))].sort());
console.log(nodeCrypto.timingSafeEqual(Buffer.from("ab"), Buffer.from("ac")));
