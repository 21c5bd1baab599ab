// Ciphers, keys and signatures for `node:crypto`, over the noble libraries. They run in the guest,
// so keys that a program parses never reach a parser of the host's.

import { createHmac, randomBytes } from "node:crypto";
import { algorithmFor, copyOf } from "../../platform/hash.js";
import { generateKeyPairSync } from "./key-pairs.js";
import { createSecretKey } from "./keys.js";
import { checkPrimeSync, generatePrimeSync } from "./primes.js";

export { createCipheriv, createDecipheriv, getCiphers } from "./ciphers.js";
export {
  createDiffieHellman,
  getDiffieHellman,
  getDiffieHellman as createDiffieHellmanGroup,
} from "./diffie-hellman.js";
export { createECDH, diffieHellman, generateKeyPairSync, getCurves } from "./key-pairs.js";
export { createPrivateKey, createPublicKey, createSecretKey, KeyObject } from "./keys.js";
export { privateDecrypt, privateEncrypt, publicDecrypt, publicEncrypt } from "./rsa.js";
export { createSign, createVerify, sign, verify } from "./signatures.js";
export { checkPrimeSync, generatePrimeSync };

/** RFC 5869, over the host's hashes. */
export function hkdfSync(digest, key, salt, info, length) {
  const { id } = algorithmFor(digest);
  const extracted = createHmac(id, salt).update(copyOf("ikm", key)).digest();
  if (length > 255 * extracted.length) throw new RangeError("Invalid key length");
  const blocks = [Buffer.alloc(0)];
  while ((blocks.length - 1) * extracted.length < length) {
    blocks.push(
      createHmac(id, extracted)
        .update(blocks.at(-1))
        .update(info)
        .update(Uint8Array.of(blocks.length))
        .digest(),
    );
  }
  return new Uint8Array(Buffer.concat(blocks, length)).buffer;
}

export const generateKeySync = (_type, { length }) => createSecretKey(randomBytes(length >> 3));

const withCallback =
  (results) =>
  (...args) =>
    void setImmediate(args.pop(), null, ...results(...args));

export const checkPrime = withCallback((...args) => [checkPrimeSync(...args)]);
export const generatePrime = withCallback((...args) => [generatePrimeSync(...args)]);
export const hkdf = withCallback((...args) => [hkdfSync(...args)]);
export const generateKey = withCallback((...args) => [generateKeySync(...args)]);
export const generateKeyPair = withCallback((...args) =>
  Object.values(generateKeyPairSync(...args)),
);
