// Agreeing on a secret in a group of integers.

import { DHGroups } from "micro-rsa-dsa-dh/dh.js";
import { copyOf } from "../../platform/hash.js";
import { bytesOfNumber, numberOf } from "./der.js";
import { coded } from "./errors.js";
import { modPow, randomNumber, randomPrime } from "./primes.js";

const read = (value, encoding) =>
  typeof value === "number" ? BigInt(value) : numberOf(copyOf("key", value, encoding));

function agreementIn({ p, g }) {
  const write = (number, encoding, length = 0) => {
    const bytes = bytesOfNumber(number);
    const padded = Buffer.concat([Buffer.alloc(Math.max(0, length - bytes.length)), bytes]);
    return encoding ? padded.toString(encoding) : padded;
  };
  const { length } = bytesOfNumber(p);
  let secret;
  return {
    generateKeys(encoding) {
      secret ??= 2n + (randomNumber(8 * length + 64) % (p - 3n));
      return this.getPublicKey(encoding);
    },
    computeSecret: (key, from, to) => write(modPow(read(key, from), secret, p), to, length),
    getGenerator: (encoding) => write(g, encoding),
    getPrime: (encoding) => write(p, encoding),
    getPrivateKey: (encoding) => write(secret, encoding),
    getPublicKey: (encoding) => write(modPow(g, secret, p), encoding, length),
    setPrivateKey(key, encoding) {
      secret = read(key, encoding);
    },
  };
}

/** Takes a prime or its size, then a generator. An encoding may follow either. */
export function createDiffieHellman(prime, ...rest) {
  const encoding = Buffer.isEncoding(rest[0]) ? rest.shift() : undefined;
  const p = typeof prime === "number" ? randomPrime(prime) : read(prime, encoding);
  return agreementIn({ p, g: read(rest[0] ?? 2, rest[1]) });
}

export function getDiffieHellman(name) {
  if (Object.hasOwn(DHGroups, name)) return agreementIn(DHGroups[name]);
  const names = Object.keys(DHGroups).join(", ");
  throw coded("ERR_CRYPTO_UNKNOWN_DH_GROUP", `Unknown DH group. Use one of ${names}.`);
}
