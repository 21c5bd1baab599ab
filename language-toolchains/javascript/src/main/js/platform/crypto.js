// The global `crypto` and Node's module of that name: randomness and hashes, and no ciphers.

import { randomBytes as hostRandomBytes } from "../host.js";
import { absentFunctions } from "./absent.js";
import { checkInteger } from "./arguments.js";
import { adoptAsBuffer } from "./buffer.js";
import { bytesOf } from "./bytes.js";
import { createHash, createHmac, getHashes, hash, subtleDigest } from "./hash.js";
import { nextTick } from "./next-tick.js";
import { isTypedArray } from "./util/types.js";

const MOST_RANDOM_VALUE_BYTES = 65536;
const RANDOM_INT_BYTES = 6;
const RANDOM_INT_RANGE = 2 ** (8 * RANDOM_INT_BYTES);
const WHAT_EXISTS =
  "There are hashes, HMACs and random values (createHash, createHmac, randomBytes); " +
  "anything more needs a container.";

function randomFillSync(target, offset = 0, size = undefined) {
  const unit = target?.BYTES_PER_ELEMENT ?? 1;
  const bytes = bytesOf("buffer", target);
  const capacity = bytes.length / unit;
  checkInteger("offset", offset, 0, capacity);
  const count = size ?? capacity - offset;
  checkInteger("size", count, 0, capacity - offset);
  bytes.set(hostRandomBytes(count * unit), offset * unit);
  return target;
}

function getRandomValues(array) {
  if (!isTypedArray(array) || array[Symbol.toStringTag].startsWith("Float")) {
    throw new DOMException("getRandomValues needs a typed array of integers", "TypeMismatchError");
  }
  if (array.byteLength > MOST_RANDOM_VALUE_BYTES) {
    const message = `getRandomValues fills at most ${MOST_RANDOM_VALUE_BYTES} bytes`;
    throw new DOMException(message, "QuotaExceededError");
  }
  return randomFillSync(array);
}

function randomUUID() {
  const bytes = hostRandomBytes(16);
  bytes[6] = (bytes[6] & 0x0f) | 0x40; // version 4
  bytes[8] = (bytes[8] & 0x3f) | 0x80; // variant 1
  return bytes.toHex().replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

function randomBytes(size) {
  checkInteger("size", size, 0, 2 ** 31 - 1);
  return adoptAsBuffer(hostRandomBytes(size));
}

function randomInt(first, second) {
  const [min, max] = second === undefined ? [0, first] : [first, second];
  checkInteger("min", min, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  checkInteger("max", max, min + 1, min + RANDOM_INT_RANGE - 1);
  const range = max - min;
  // Draws beyond the last whole multiple of the range would favour small results.
  const limit = RANDOM_INT_RANGE - (RANDOM_INT_RANGE % range);
  for (;;) {
    const draw = Number.parseInt(hostRandomBytes(RANDOM_INT_BYTES).toHex(), 16);
    if (draw < limit) return min + (draw % range);
  }
}

function timingSafeEqual(first, second) {
  const left = bytesOf("buf1", first);
  const right = bytesOf("buf2", second);
  if (left.length !== right.length) throw new RangeError("The buffers differ in length");
  return left.reduce((difference, byte, index) => difference | (byte ^ right[index]), 0) === 0;
}

/** Lets a function also take a Node-style callback as its last argument. */
function withOptionalCallback(produce) {
  return (...args) => {
    if (typeof args.at(-1) !== "function") return produce(...args);
    const callback = args.pop();
    return nextTick(callback, null, produce(...args));
  };
}

const subtle = {
  digest: subtleDigest,
  ...absentFunctions(
    "crypto.subtle",
    [
      ...["decrypt", "deriveBits", "deriveKey", "encrypt", "exportKey", "generateKey"],
      ...["importKey", "sign", "unwrapKey", "verify", "wrapKey"],
    ],
    `Use require("crypto"). ${WHAT_EXISTS}`,
  ),
};

export const webCrypto = { getRandomValues, randomUUID, subtle };

export const cryptoModule = {
  ...webCrypto,
  createHash,
  createHmac,
  getHashes,
  hash,
  randomBytes: withOptionalCallback(randomBytes),
  randomFill: withOptionalCallback(randomFillSync),
  randomFillSync,
  randomInt: withOptionalCallback(randomInt),
  timingSafeEqual,
  webcrypto: webCrypto,
  ...absentFunctions(
    "crypto",
    [
      ...["createCipheriv", "createDecipheriv", "createDiffieHellman", "createECDH"],
      ...["createPrivateKey", "createPublicKey", "createSecretKey", "createSign", "createVerify"],
      ...["generateKeyPair", "generateKeyPairSync", "hkdf", "hkdfSync", "pbkdf2", "pbkdf2Sync"],
      ...["privateDecrypt", "publicEncrypt", "scrypt", "scryptSync", "sign", "verify"],
    ],
    WHAT_EXISTS,
  ),
};
