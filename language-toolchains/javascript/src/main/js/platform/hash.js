// Hashes and HMACs over the host's digests.

import { digest } from "../host.js";
import { unavailable } from "./absent.js";
import { adoptAsBuffer, Buffer } from "./buffer.js";
import { bytesOf, concatBytes } from "./bytes.js";

const ALGORITHMS = new Map([
  ["md5", { name: "MD5", blockBytes: 64 }],
  ["sha1", { name: "SHA-1", blockBytes: 64 }],
  ["sha256", { name: "SHA-256", blockBytes: 64 }],
  ["sha384", { name: "SHA-384", blockBytes: 128 }],
  ["sha512", { name: "SHA-512", blockBytes: 128 }],
]);
const INNER_PAD = 0x36;
const OUTER_PAD = 0x5c;

export const getHashes = () => [...ALGORITHMS.keys()];

function algorithmFor(name) {
  const algorithm = ALGORITHMS.get(`${name}`.toLowerCase().replace("-", ""));
  if (algorithm) return algorithm;
  throw unavailable(`The hash "${name}"`, `Use one of ${getHashes().join(", ")}.`);
}

// Copies, because the input is read only at the end and the caller may reuse its buffer.
function copyOf(name, data, encoding) {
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

export function createHash(algorithm) {
  const { name } = algorithmFor(algorithm);
  return new Hash((message) => digest(name, message));
}

export function createHmac(algorithm, key) {
  const { name, blockBytes } = algorithmFor(algorithm);
  const keyBytes = copyOf("key", key);
  const block = new Uint8Array(blockBytes);
  block.set(keyBytes.length > blockBytes ? digest(name, keyBytes) : keyBytes);
  const keyed = (pad, message) =>
    digest(name, concatBytes([block.map((byte) => byte ^ pad), message]));
  return new Hash((message) => keyed(OUTER_PAD, keyed(INNER_PAD, message)));
}

export function hash(algorithm, data, encoding = "hex") {
  return createHash(algorithm).update(data).digest(encoding);
}

/** Web Crypto's `subtle.digest`. */
export async function subtleDigest(algorithm, data) {
  const { name } = algorithmFor(algorithm?.name ?? algorithm);
  return digest(name, bytesOf("data", data)).slice().buffer;
}
