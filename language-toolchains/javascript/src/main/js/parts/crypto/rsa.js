import { constants } from "node:crypto";
import { invert } from "@noble/curves/abstract/modular.js";
import { sha1 } from "@noble/hashes/legacy.js";
import { sha224, sha256, sha384, sha512 } from "@noble/hashes/sha2.js";
import * as rsa from "micro-rsa-dsa-dh/rsa.js";
import { algorithmFor, copyOf } from "../../platform/hash.js";
import { coded } from "./errors.js";
import { asymmetricKeyOf, privateKeyOf } from "./keys.js";

const HASHES = { sha1, sha224, sha256, sha384, sha512 };

function hashOf(name) {
  const hash = HASHES[algorithmFor(name).id];
  if (!hash) throw coded("ERR_CRYPTO_INVALID_DIGEST", `RSA takes one of ${Object.keys(HASHES).join(", ")}.`);
  return hash;
}

export function newRsaKey(bits, e) {
  const { p, q } = rsa.IFCPrimes(bits, e);
  const d = invert(e, (p - 1n) * (q - 1n));
  return { n: p * q, e, d, p, q, dp: d % (p - 1n), dq: d % (q - 1n), qi: invert(q, p) };
}

/** The schemes that a signature may be in. One that is being checked may have any usual salt. */
export function rsaSigners(key, hashName, { padding, saltLength = constants.RSA_PSS_SALTLEN_AUTO }) {
  const hash = hashOf(hashName);
  if (padding !== constants.RSA_PKCS1_PSS_PADDING) return [rsa[`PKCS1_${algorithmFor(hashName).id.toUpperCase()}`]];
  const longest = Math.ceil((key.n.toString(2).length - 1) / 8) - hash.outputLen - 2;
  const lengths = saltLength >= 0 ? [saltLength] : saltLength === constants.RSA_PSS_SALTLEN_DIGEST ? [hash.outputLen] : [longest, hash.outputLen];
  return lengths.map((length) => rsa.PSS(hash, rsa.mgf1(hash), length));
}

function schemeOf({ padding, oaepHash = "sha1", oaepLabel }) {
  if (padding === constants.RSA_PKCS1_PADDING) return rsa.PKCS1_KEM;
  return rsa.OAEP(hashOf(oaepHash), rsa.mgf1(hashOf(oaepHash)), oaepLabel && copyOf("oaepLabel", oaepLabel));
}

export const publicEncrypt = (key, data) => Buffer.from(schemeOf(key).encrypt(asymmetricKeyOf(key), copyOf("buffer", data)));
export const privateDecrypt = (key, data) => Buffer.from(schemeOf(key).decrypt(privateKeyOf(key), copyOf("buffer", data)));
