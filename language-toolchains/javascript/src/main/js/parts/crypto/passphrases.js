// Private keys under a passphrase: PBES2 for PKCS #8, and OpenSSL's older PEM headers for the rest.

import { createHash, pbkdf2Sync, randomBytes } from "node:crypto";
import { createCipheriv, createDecipheriv } from "./ciphers.js";
import {
  element,
  elementsOf,
  integer,
  membersOf,
  NULL,
  numberOf,
  OCTETS,
  OID,
  SEQUENCE,
} from "./der.js";
import { coded } from "./errors.js";

const PBES2 = "2a864886f70d01050d";
const PBKDF2 = "2a864886f70d01050c";
const HMAC_SHA256 = "2a864886f70d0209";
const CIPHERS = new Map([
  ["aes-128-cbc", "608648016503040102"],
  ["aes-192-cbc", "608648016503040116"],
  ["aes-256-cbc", "60864801650304012a"],
]);
const ROUNDS = 2048;

const oid = (hex) => element(OID, Buffer.from(hex, "hex"));
const convert = (cipher, bytes) => Buffer.concat([cipher.update(bytes), cipher.final()]);

function keyLengthOf(cipher) {
  if (CIPHERS.has(cipher)) return cipher.split("-")[1] / 8;
  throw coded(
    "ERR_CRYPTO_UNKNOWN_CIPHER",
    `A key's cipher must be one of ${[...CIPHERS.keys()].join(", ")}.`,
  );
}

export function lockPkcs8(der, cipher, passphrase) {
  const [salt, iv] = [randomBytes(8), randomBytes(16)];
  const key = pbkdf2Sync(passphrase, salt, ROUNDS, keyLengthOf(cipher), "sha256");
  const hash = element(SEQUENCE, oid(HMAC_SHA256), element(NULL));
  const derivation = element(SEQUENCE, element(OCTETS, salt), integer(BigInt(ROUNDS)), hash);
  const steps = element(
    SEQUENCE,
    element(SEQUENCE, oid(PBKDF2), derivation),
    element(SEQUENCE, oid(CIPHERS.get(cipher)), element(OCTETS, iv)),
  );
  return element(
    SEQUENCE,
    element(SEQUENCE, oid(PBES2), steps),
    element(OCTETS, convert(createCipheriv(cipher, key, iv), der)),
  );
}

export const isLockedPkcs8 = (der) => der.subarray(0, 24).toString("hex").includes(PBES2);

export function unlockPkcs8(der, passphrase) {
  const [scheme, locked] = membersOf(der);
  const [derivation, encryption] = elementsOf(elementsOf(scheme.bytes)[1].bytes);
  const [salt, rounds, ...rest] = elementsOf(elementsOf(derivation.bytes)[1].bytes);
  const hash = rest.at(-1)?.bytes.toString("hex").includes(HMAC_SHA256) ? "sha256" : "sha1";
  const [id, iv] = elementsOf(encryption.bytes);
  const cipher = [...CIPHERS.keys()].find((name) => CIPHERS.get(name) === id.bytes.toString("hex"));
  const key = pbkdf2Sync(
    passphrase,
    salt.bytes,
    Number(numberOf(rounds.bytes)),
    keyLengthOf(cipher),
    hash,
  );
  return convert(createDecipheriv(cipher, key, iv.bytes), locked.bytes);
}

function pemKey(cipher, passphrase, iv) {
  const hashAfter = (earlier) =>
    createHash("md5").update(earlier).update(passphrase).update(iv.subarray(0, 8)).digest();
  const first = hashAfter("");
  return Buffer.concat([first, hashAfter(first)], keyLengthOf(cipher));
}

/** Returns the headers that go before the digits, and the bytes. */
export function lockPem(der, cipher, passphrase) {
  const iv = randomBytes(16);
  const info = `${cipher},${iv.toString("hex")}`.toUpperCase();
  const locked = convert(createCipheriv(cipher, pemKey(cipher, passphrase, iv), iv), der);
  return [`Proc-Type: 4,ENCRYPTED\nDEK-Info: ${info}\n\n`, locked];
}

export function unlockPem(locked, info, passphrase) {
  const [cipher, digits] = info.toLowerCase().split(",");
  const iv = Buffer.from(digits, "hex");
  return convert(createDecipheriv(cipher, pemKey(cipher, passphrase, iv), iv), locked);
}
