import { unavailable } from "../../platform/absent.js";
import { copyOf } from "../../platform/hash.js";
import { coded } from "./errors.js";
import { DER_FORMATS, fromDer, fromJwk, isPrivate, publicPart, toJwk } from "./key-formats.js";

const PEM = /-----BEGIN ([A-Z ]*KEY)-----([^-]+)-----END/;
const NO_PASSPHRASES = "Keep the key without one, or encrypt its text with a cipher.";

/** A key's bytes, or its material as key-formats.js describes. */
export let materialOf;

export class KeyObject {
  #material;

  static {
    materialOf = (key) => key.#material;
  }

  static from(cryptoKey) {
    return cryptoKey[Symbol.for("cloche.keyObject")];
  }

  constructor(material) {
    this.#material = material;
  }

  get type() {
    return ArrayBuffer.isView(this.#material) ? "secret" : isPrivate(this.#material) ? "private" : "public";
  }

  get symmetricKeySize() {
    return this.#material.length;
  }

  get asymmetricKeyType() {
    return this.type === "secret" ? undefined : (this.#material.curve?.type ?? "rsa");
  }

  get asymmetricKeyDetails() {
    const { curve, n, e } = this.#material;
    if (n) return { modulusLength: n.toString(2).length, publicExponent: e };
    return curve && (curve.type === "ec" ? { namedCurve: curve.name } : {});
  }

  get [Symbol.toStringTag]() {
    return "KeyObject";
  }

  export({ format, type, passphrase } = {}) {
    if (this.type === "secret") {
      const bytes = Buffer.from(this.#material);
      return format === "jwk" ? { kty: "oct", k: bytes.toString("base64url") } : bytes;
    }
    if (format === "jwk") return toJwk(this.#material);
    if (passphrase !== undefined) throw unavailable("A key's passphrase", NO_PASSPHRASES);
    if (!Object.hasOwn(DER_FORMATS, type)) throw coded("ERR_INVALID_ARG_VALUE", `The type must be one of ${Object.keys(DER_FORMATS).join(", ")}.`, TypeError);
    const [write, word] = DER_FORMATS[type];
    const der = write(this.#material);
    const label = `${word}${this.type.toUpperCase()} KEY`;
    return format === "der" ? der : `-----BEGIN ${label}-----\n${der.toString("base64").replace(/.{1,64}/g, "$&\n")}-----END ${label}-----\n`;
  }

  equals(other) {
    return JSON.stringify(this.export({ format: "jwk" })) === JSON.stringify(other.export({ format: "jwk" }));
  }
}

/** Takes a KeyObject, a PEM, or `{ key, format }`. */
export function asymmetricKeyOf(given) {
  const { key, format, encoding } = given?.key ? given : { key: given };
  const object = key instanceof KeyObject ? key : KeyObject.from(key);
  if (object && object.type !== "secret") return materialOf(object);
  if (format === "jwk") return fromJwk(key);
  const bytes = Buffer.from(copyOf("key", key, encoding));
  const [, label, digits] = PEM.exec(bytes.toString("latin1")) ?? [];
  if (label?.startsWith("ENCRYPTED")) throw unavailable("A key's passphrase", NO_PASSPHRASES);
  try {
    return fromDer(format === "der" ? bytes : Buffer.from(digits, "base64"));
  } catch {
    throw coded("ERR_OSSL_UNSUPPORTED", "The key is not an RSA, EC, Ed25519 or X25519 key in PEM, DER or JWK.");
  }
}

export function privateKeyOf(given) {
  const key = asymmetricKeyOf(given);
  if (!isPrivate(key)) throw coded("ERR_OSSL_UNSUPPORTED", "The key is public, where a private one is needed.");
  return key;
}

export const createSecretKey = (key, encoding) => new KeyObject(copyOf("key", key, encoding));
export const createPublicKey = (key) => new KeyObject(publicPart(asymmetricKeyOf(key)));
export const createPrivateKey = (key) => new KeyObject(privateKeyOf(key));
