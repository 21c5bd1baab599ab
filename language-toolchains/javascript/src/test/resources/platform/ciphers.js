const crypto = require("node:crypto");

const { subtle } = globalThis.crypto;
const bytes = (length) => Buffer.from(Array.from({ length }, (_, i) => i));
const message = "a message that is longer than two blocks, é";

for (const name of ["sha224", "sha512-256", "sha3-256", "ripemd160", "blake2b512", "shake128"]) {
  console.log(name, crypto.createHash(name).update("a").digest("base64"));
}
console.log(crypto.createHmac("sha3-512", bytes(100)).update("a").digest("base64"));
console.log(crypto.scryptSync("word", "salt", 20, { N: 64 }).toString("hex"));
console.log(Buffer.from(crypto.hkdfSync("sha256", "key", "salt", "info", 40)).toString("hex"));

for (const [name, keyBytes, ivBytes] of [
  ["aes-256-cbc", 32, 16],
  ["aes-128-ecb", 16, 0],
  ["aes-192-ctr", 24, 16],
  ["aes-128-cfb", 16, 16],
  ["aes-256-gcm", 32, 16],
  ["chacha20-poly1305", 32, 12],
]) {
  const isSealed = /gcm|poly/.test(name);
  const [cipher, decipher] = [crypto.createCipheriv, crypto.createDecipheriv].map((create) =>
    create(name, bytes(keyBytes), bytes(ivBytes), { authTagLength: 16 }),
  );
  if (isSealed) for (const each of [cipher, decipher]) each.setAAD(bytes(3));
  const pieces = [
    cipher.update(message.slice(0, 20), "utf8", "base64"),
    cipher.update(message.slice(20), "utf8", "base64"),
    cipher.final("base64"),
  ];
  if (isSealed) decipher.setAuthTag(cipher.getAuthTag());
  console.log(name, pieces.join("|"), isSealed && cipher.getAuthTag().toString("hex"));
  console.log(decipher.update(pieces.join(""), "base64", "utf8") + decipher.final("utf8"));
}
for (const attempt of [
  () => crypto.createCipheriv("aes-256-cbc", "short", bytes(16)),
  () => crypto.createDecipheriv("aes-128-gcm", bytes(16), bytes(12)).setAuthTag(bytes(16)).final(),
]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.message);
  }
}

const seeded = crypto.createPrivateKey({
  key: Buffer.concat([Buffer.from("302e020100300506032b657004220420", "hex"), bytes(32)]),
  format: "der",
  type: "pkcs8",
});
console.log(
  crypto.createPublicKey(seeded).export({ type: "spki", format: "pem" }),
  crypto.sign(null, bytes(5), seeded).toString("base64"),
);
const ecdh = crypto.createECDH("secp256k1");
ecdh.setPrivateKey(bytes(32));
console.log(
  ecdh.getPublicKey("hex", "compressed"),
  ecdh.computeSecret(ecdh.getPublicKey()).toString("hex"),
);

for (const [type, options] of [
  ["ec", { namedCurve: "P-256" }],
  ["rsa", { modulusLength: 2048 }],
]) {
  const { publicKey, privateKey } = crypto.generateKeyPairSync(type, {
    ...options,
    publicKeyEncoding: { type: "spki", format: "pem" },
    privateKeyEncoding: { type: "pkcs8", format: "pem" },
  });
  const signature = crypto.createSign("SHA256").update(message).sign(privateKey, "hex");
  console.log(
    publicKey.slice(0, 59),
    [message, "other"].map((text) =>
      crypto.createVerify("SHA256").update(text).verify(publicKey, signature, "hex"),
    ),
  );
  if (type === "rsa")
    console.log(
      `${crypto.privateDecrypt(privateKey, crypto.publicEncrypt(publicKey, Buffer.from(message)))}`,
    );
}

async function main() {
  const password = await subtle.importKey("raw", bytes(4), "PBKDF2", false, ["deriveKey"]);
  const key = await subtle.deriveKey(
    { name: "PBKDF2", hash: "SHA-256", salt: bytes(8), iterations: 9 },
    password,
    { name: "AES-GCM", length: 256 },
    true,
    ["encrypt", "decrypt"],
  );
  const sealed = await subtle.encrypt({ name: "AES-GCM", iv: bytes(12) }, key, bytes(5));
  console.log(
    Buffer.from(sealed),
    await subtle.decrypt({ name: "AES-GCM", iv: bytes(12) }, key, sealed).then(Buffer.from),
    (await subtle.exportKey("jwk", key)).k,
  );
  const mac = await subtle.importKey("raw", bytes(9), { name: "HMAC", hash: "SHA-1" }, false, [
    "sign",
  ]);
  console.log(Buffer.from(await subtle.sign("HMAC", mac, bytes(1))).toString("hex"));
  const ecdsa = { name: "ECDSA", namedCurve: "P-384", hash: "SHA-384" };
  const pair = await subtle.generateKey(ecdsa, true, ["sign", "verify"]);
  const copy = await subtle.importKey(
    "raw",
    await subtle.exportKey("raw", pair.publicKey),
    ecdsa,
    true,
    ["verify"],
  );
  console.log(
    await subtle.verify(ecdsa, copy, await subtle.sign(ecdsa, pair.privateKey, bytes(3)), bytes(3)),
  );
}
main();
