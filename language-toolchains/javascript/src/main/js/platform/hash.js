// Hashes and HMACs over the host's digests.

import { digest } from "../host.js";
import { part } from "../lazy.js";
import { adoptAsBuffer, Buffer } from "./buffer.js";
import { bytesOf, concatBytes } from "./bytes.js";

const onHost = (name, blockBytes) => ({ name, blockBytes, compute: (data) => digest(name, data) });
const inPart = (name, blockBytes) => ({
  name,
  blockBytes,
  compute: (data, length) => part("hashes")[name](data, length),
});

const ALGORITHMS = new Map([
  ["blake2b512", inPart("blake2b512", 128)],
  ["blake2s256", inPart("blake2s256", 64)],
  ["md5", onHost("MD5", 64)],
  ["ripemd160", inPart("ripemd160", 64)],
  ["sha1", onHost("SHA-1", 64)],
  ...[224, 256, 384, 512].flatMap((bits) => [
    [`sha${bits}`, onHost(`SHA-${bits}`, bits > 256 ? 128 : 64)],
    [`sha3-${bits}`, onHost(`SHA3-${bits}`, 200 - bits / 4)],
  ]),
  ["sha512-224", onHost("SHA-512/224", 128)],
  ["sha512-256", onHost("SHA-512/256", 128)],
  ["shake128", inPart("shake128", 168)],
  ["shake256", inPart("shake256", 136)],
]);
const STREAM_METHODS = "end on once pipe read setEncoding write".split(" ");
const INNER_PAD = 0x36;
const OUTER_PAD = 0x5c;

export const getHashes = () => [...ALGORITHMS.keys()].sort();

export function algorithmFor(name) {
  const plain = `${name}`
    .toLowerCase()
    .replace(/^rsa-/, "")
    .replace(/^sha-/, "sha")
    .replace("/", "-");
  if (ALGORITHMS.has(plain)) return { id: plain, ...ALGORITHMS.get(plain) };
  const error = new Error(
    `Digest method not supported: ${name}. Use one of ${getHashes().join(", ")}.`,
  );
  throw Object.assign(error, { code: "ERR_CRYPTO_INVALID_DIGEST" });
}

// Copies, because the input is read only at the end and the caller may reuse its buffer.
export function copyOf(name, data, encoding) {
  if (data?.type === "secret") return data.export();
  return typeof data === "string" ? Buffer.from(data, encoding) : bytesOf(name, data).slice();
}

class Hash {
  #compute;
  #chunks;

  constructor(compute, chunks = []) {
    this.#compute = compute;
    this.#chunks = chunks;
  }

  update(data, encoding) {
    this.#openChunks().push(copyOf("data", data, encoding));
    return this;
  }

  copy() {
    return new Hash(this.#compute, [...this.#openChunks()]);
  }

  digest(encoding) {
    const chunks = this.#openChunks();
    this.#chunks = undefined;
    const result = adoptAsBuffer(this.#compute(concatBytes(chunks)));
    return encoding && encoding !== "buffer" ? result.toString(encoding) : result;
  }

  #openChunks() {
    if (this.#chunks) return this.#chunks;
    throw Object.assign(new Error("Digest already called"), { code: "ERR_CRYPTO_HASH_FINALIZED" });
  }
}

// A hash is a stream too, but few are used as one.
for (const name of STREAM_METHODS) {
  Hash.prototype[name] = function asStream(...args) {
    return part("stream")
      .turnIntoStream(this)
      [name](...args);
  };
}

export function createHash(algorithm, options) {
  const { compute } = algorithmFor(algorithm);
  return new Hash((message) => compute(message, options?.outputLength));
}

export function createHmac(algorithm, key) {
  const { compute, blockBytes } = algorithmFor(algorithm);
  const keyBytes = copyOf("key", key);
  const block = new Uint8Array(blockBytes);
  block.set(keyBytes.length > blockBytes ? compute(keyBytes) : keyBytes);
  const keyed = (pad, message) => compute(concatBytes([block.map((byte) => byte ^ pad), message]));
  return new Hash((message) => keyed(OUTER_PAD, keyed(INNER_PAD, message)));
}

export function hash(algorithm, data, encoding = "hex") {
  return createHash(algorithm).update(data).digest(encoding);
}

/** Web Crypto's `subtle.digest`. */
export async function subtleDigest(algorithm, data) {
  return algorithmFor(algorithm?.name ?? algorithm)
    .compute(bytesOf("data", data))
    .slice().buffer;
}
