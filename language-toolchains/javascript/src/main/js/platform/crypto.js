// The global `crypto` and Node's module of that name: randomness and hashes. A part has the rest.

import { randomBytes as hostRandomBytes } from "../host.js";
import { defineFromPart, forwarded } from "../lazy.js";
import { askHost } from "../services.js";
import { absentFunctions } from "./absent.js";
import { checkInteger } from "./arguments.js";
import { adoptAsBuffer } from "./buffer.js";
import { bytesOf } from "./bytes.js";
import {
  algorithmFor,
  copyOf,
  createHash,
  createHmac,
  getHashes,
  hash,
  subtleDigest,
} from "./hash.js";
import { nextTick } from "./next-tick.js";
import { isTypedArray } from "./util/types.js";

const MOST_RANDOM_VALUE_BYTES = 65536;
const RANDOM_INT_BYTES = 6;
const RANDOM_INT_RANGE = 2 ** (8 * RANDOM_INT_BYTES);
const DEFAULT_SCRYPT_BYTES = 32 << 20;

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

function pbkdf2Sync(password, salt, iterations, length, digest) {
  const secrets = [copyOf("password", password), copyOf("salt", salt)];
  return adoptAsBuffer(
    askHost("pbkdf2", algorithmFor(digest).name, ...secrets, iterations, length),
  );
}

function scryptSync(password, salt, length, options = {}) {
  const {
    cost = 16384,
    blockSize = 8,
    parallelization = 1,
    maxmem = DEFAULT_SCRYPT_BYTES,
  } = options;
  const { N = cost, r = blockSize, p = parallelization } = options;
  if (128 * r * (N + p + 2) > maxmem) {
    throw Object.assign(new RangeError("Invalid scrypt params: memory limit exceeded"), {
      code: "ERR_CRYPTO_INVALID_SCRYPT_PARAMS",
    });
  }
  return adoptAsBuffer(
    askHost("scrypt", copyOf("password", password), copyOf("salt", salt), N, r, p, length),
  );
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
  ...forwarded(
    "subtle",
    "decrypt deriveBits deriveKey encrypt exportKey generateKey importKey sign unwrapKey verify wrapKey",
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
  pbkdf2: withOptionalCallback(pbkdf2Sync),
  pbkdf2Sync,
  scrypt: withOptionalCallback(scryptSync),
  scryptSync,
  ...forwarded(
    "crypto",
    `createCipheriv createDecipheriv createECDH createPrivateKey createPublicKey createSecretKey
    createSign createVerify diffieHellman generateKey generateKeyPair generateKeyPairSync generateKeySync
    getCiphers getCurves hkdf hkdfSync privateDecrypt publicEncrypt sign verify
    checkPrime checkPrimeSync createDiffieHellman createDiffieHellmanGroup generatePrime generatePrimeSync
    getDiffieHellman privateEncrypt publicDecrypt`,
  ),
  constants: {
    RSA_PKCS1_PADDING: 1,
    RSA_PKCS1_OAEP_PADDING: 4,
    RSA_PKCS1_PSS_PADDING: 6,
    RSA_PSS_SALTLEN_DIGEST: -1,
    RSA_PSS_SALTLEN_MAX_SIGN: -2,
    RSA_PSS_SALTLEN_AUTO: -2,
  },
  ...absentFunctions("crypto", ["X509Certificate"], "It needs a container."),
};
defineFromPart(cryptoModule, "crypto", "KeyObject");

cryptoModule.generateKeyPair[Symbol.for("nodejs.util.promisify.custom")] = async (...args) =>
  cryptoModule.generateKeyPairSync(...args);
