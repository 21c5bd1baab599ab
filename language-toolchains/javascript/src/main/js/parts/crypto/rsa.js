import { constants } from "node:crypto";
import { invert } from "@noble/curves/abstract/modular.js";
import { sha1 } from "@noble/hashes/legacy.js";
import { sha224, sha256, sha384, sha512 } from "@noble/hashes/sha2.js";
import * as rsa from "micro-rsa-dsa-dh/rsa.js";
import { algorithmFor, copyOf } from "../../platform/hash.js";
import { bytesOfNumber, numberOf } from "./der.js";
import { coded } from "./errors.js";
import { asymmetricKeyOf, privateKeyOf } from "./keys.js";
import { modPow, randomPrime } from "./primes.js";

const PKCS1_SIGNERS = new Map([
  [sha1, rsa.PKCS1_SHA1],
  [sha224, rsa.PKCS1_SHA224],
  [sha256, rsa.PKCS1_SHA256],
  [sha384, rsa.PKCS1_SHA384],
  [sha512, rsa.PKCS1_SHA512],
]);

const HASHES = { sha1, sha224, sha256, sha384, sha512 };

function hashOf(name) {
  const hash = HASHES[algorithmFor(name).id];
  if (!hash)
    throw coded("ERR_CRYPTO_INVALID_DIGEST", `RSA takes one of ${Object.keys(HASHES).join(", ")}.`);
  return hash;
}

export function newRsaKey(bits, e) {
  if (!(bits >= 512))
    throw coded("ERR_OSSL_KEY_SIZE_TOO_SMALL", "The modulusLength must be 512 or more.");
  const [p, q] = [bits - (bits >> 1), bits >> 1].map((size) =>
    randomPrime(size, (n) => n % e !== 1n),
  );
  const d = invert(e, (p - 1n) * (q - 1n));
  return { n: p * q, e, d, p, q, dp: d % (p - 1n), dq: d % (q - 1n), qi: invert(q, p) };
}

/** The schemes that a signature may be in. One that is being checked may have any usual salt. */
export function rsaSigners(
  key,
  hashName,
  { padding, saltLength = constants.RSA_PSS_SALTLEN_AUTO },
) {
  const hash = hashOf(hashName);
  if (padding !== constants.RSA_PKCS1_PSS_PADDING) return [PKCS1_SIGNERS.get(hash)];
  const longest = Math.ceil((key.n.toString(2).length - 1) / 8) - hash.outputLen - 2;
  const lengths =
    saltLength >= 0
      ? [saltLength]
      : saltLength === constants.RSA_PSS_SALTLEN_DIGEST
        ? [hash.outputLen]
        : [longest, hash.outputLen];
  return lengths.map((length) => rsa.PSS(hash, rsa.mgf1(hash), length));
}

function schemeOf({ padding, oaepHash = "sha1", oaepLabel }) {
  if (padding === constants.RSA_PKCS1_PADDING) return rsa.PKCS1_KEM;
  return rsa.OAEP(
    hashOf(oaepHash),
    rsa.mgf1(hashOf(oaepHash)),
    oaepLabel && copyOf("oaepLabel", oaepLabel),
  );
}

export const publicEncrypt = (key, data) =>
  Buffer.from(schemeOf(key).encrypt(asymmetricKeyOf(key), copyOf("buffer", data)));
export const privateDecrypt = (key, data) =>
  Buffer.from(schemeOf(key).decrypt(privateKeyOf(key), copyOf("buffer", data)));

/** With PKCS #1's padding for signatures: 0, 1, bytes of all ones, and 0. */
export function privateEncrypt(given, data) {
  const { d, n } = privateKeyOf(given);
  const { length } = bytesOfNumber(n);
  const bytes = copyOf("buffer", data);
  if (bytes.length > length - 11)
    throw coded("ERR_OSSL_RSA_DATA_TOO_LARGE_FOR_KEY_SIZE", "data too large for key size");
  const padded = Buffer.concat([
    Buffer.of(1),
    Buffer.alloc(length - 3 - bytes.length, 0xff),
    Buffer.of(0),
    bytes,
  ]);
  return Buffer.from(
    modPow(numberOf(padded), d, n)
      .toString(16)
      .padStart(2 * length, "0"),
    "hex",
  );
}

export function publicDecrypt(given, data) {
  const { e, n } = asymmetricKeyOf(given);
  const [, digits] =
    /^1(?:ff){8,}00(.*)/.exec(modPow(numberOf(copyOf("buffer", data)), e, n).toString(16)) ?? [];
  if (digits === undefined) throw coded("ERR_OSSL_RSA_INVALID_PADDING", "invalid padding");
  return Buffer.from(digits, "hex");
}
