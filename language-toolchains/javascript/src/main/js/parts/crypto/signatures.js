import { hash } from "node:crypto";
import { Writable } from "node:stream";
import { copyOf } from "../../platform/hash.js";
import { asymmetricKeyOf, privateKeyOf } from "./keys.js";
import { rsaSigners } from "./rsa.js";

/** OpenSSL neither makes nor demands the lower of a signature's two forms. */
const ecdsaOptions = ({ dsaEncoding }) => ({
  prehash: false,
  lowS: false,
  format: dsaEncoding === "ieee-p1363" ? "compact" : "der",
});

function signNow(algorithm, data, given) {
  const [key, message, hashName] = [
    privateKeyOf(given),
    copyOf("data", data),
    algorithm ?? "sha256",
  ];
  if (!key.curve) return Buffer.from(rsaSigners(key, hashName, given)[0].sign(key, message));
  const { type, library } = key.curve;
  return Buffer.from(
    type === "ec"
      ? library.sign(hash(hashName, message, "buffer"), key.secret, ecdsaOptions(given))
      : library.sign(message, key.secret),
  );
}

function verifyNow(algorithm, data, given, signed) {
  const [key, message, hashName] = [
    asymmetricKeyOf(given),
    copyOf("data", data),
    algorithm ?? "sha256",
  ];
  const signature = copyOf("signature", signed);
  const signers = key.curve ? [] : rsaSigners(key, hashName, given);
  const digest = key.curve?.type === "ec" && hash(hashName, message, "buffer");
  try {
    if (!key.curve) return signers.some((signer) => signer.verify(key, message, signature));
    const { library } = key.curve;
    return digest
      ? library.verify(signature, digest, key.point, ecdsaOptions(given))
      : library.verify(signature, message, key.point);
  } catch {
    // The libraries throw at a signature of the wrong shape.
    return false;
  }
}

const withOptionalCallback =
  (work) =>
  (...args) =>
    args.length > work.length && args.at(-1)
      ? void setImmediate(args.pop(), null, work(...args))
      : work(...args);

export const sign = withOptionalCallback(signNow);
export const verify = withOptionalCallback(verifyNow);

class Signature extends Writable {
  #algorithm;
  #chunks = [];

  constructor(algorithm) {
    super();
    this.#algorithm = algorithm;
  }

  update(data, encoding) {
    this.#chunks.push(copyOf("data", data, encoding));
    return this;
  }

  sign(key, encoding) {
    const signature = signNow(this.#algorithm, Buffer.concat(this.#chunks), key);
    return encoding ? signature.toString(encoding) : signature;
  }

  verify(key, signature, encoding) {
    return verifyNow(
      this.#algorithm,
      Buffer.concat(this.#chunks),
      key,
      copyOf("signature", signature, encoding),
    );
  }

  _write(chunk, _encoding, done) {
    this.update(chunk);
    done();
  }
}

export const createSign = (algorithm) => new Signature(algorithm);
export const createVerify = createSign;
