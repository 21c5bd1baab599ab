import { copyOf } from "../../platform/hash.js";
import { coded } from "./errors.js";
import { DER_FORMATS, fromDer, fromJwk, isPrivate, publicPart, toJwk } from "./key-formats.js";
import { isLockedPkcs8, lockPem, lockPkcs8, unlockPem, unlockPkcs8 } from "./passphrases.js";

const PEM = /-----BEGIN [A-Z ]*KEY-----(?:\s*Proc-Type: .*\s*DEK-Info: (\S+))?([^-]+)-----END/;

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
    return ArrayBuffer.isView(this.#material)
      ? "secret"
      : isPrivate(this.#material)
        ? "private"
        : "public";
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

  export({ format, type, cipher, passphrase } = {}) {
    if (this.type === "secret") {
      const bytes = Buffer.from(this.#material);
      return format === "jwk" ? { kty: "oct", k: bytes.toString("base64url") } : bytes;
    }
    if (format === "jwk") return toJwk(this.#material);

    if (!Object.hasOwn(DER_FORMATS, type))
      throw coded(
        "ERR_INVALID_ARG_VALUE",
        `The type must be one of ${Object.keys(DER_FORMATS).join(", ")}.`,
        TypeError,
      );
    const [write, word] = DER_FORMATS[type];
    let [headers, der] = ["", write(this.#material)];
    let label = `${word}${this.type.toUpperCase()} KEY`;
    if (cipher && type === "pkcs8")
      [label, der] = [`ENCRYPTED ${label}`, lockPkcs8(der, cipher, passphrase)];
    else if (cipher) [headers, der] = lockPem(der, cipher, passphrase);
    return format === "der"
      ? der
      : `-----BEGIN ${label}-----\n${headers}${der.toString("base64").replace(/.{1,64}/g, "$&\n")}-----END ${label}-----\n`;
  }

  equals(other) {
    return (
      JSON.stringify(this.export({ format: "jwk" })) ===
      JSON.stringify(other.export({ format: "jwk" }))
    );
  }
}

/** Takes a KeyObject, a PEM, or `{ key, format }`. */
export function asymmetricKeyOf(given) {
  const { key, format, encoding, passphrase } = given?.key ? given : { key: given };
  const object = key instanceof KeyObject ? key : KeyObject.from(key);
  if (object && object.type !== "secret") return materialOf(object);
  if (format === "jwk") return fromJwk(key);
  const bytes = Buffer.from(copyOf("key", key, encoding));
  const [, lock, digits = ""] = PEM.exec(bytes.toString("latin1")) ?? [];
  let der = format === "der" ? bytes : Buffer.from(digits, "base64");
  if (lock || isLockedPkcs8(der)) {
    if (passphrase === undefined)
      throw coded("ERR_MISSING_PASSPHRASE", "Passphrase required for encrypted key", TypeError);
    der = lock ? unlockPem(der, lock, passphrase) : unlockPkcs8(der, passphrase);
  }
  try {
    return fromDer(der);
  } catch {
    throw coded(
      "ERR_OSSL_UNSUPPORTED",
      "The key is not an RSA, EC, Ed25519 or X25519 key in PEM, DER or JWK.",
    );
  }
}

export function privateKeyOf(given) {
  const key = asymmetricKeyOf(given);
  if (!isPrivate(key))
    throw coded("ERR_OSSL_UNSUPPORTED", "The key is public, where a private one is needed.");
  return key;
}

export const createSecretKey = (key, encoding) => new KeyObject(copyOf("key", key, encoding));
export const createPublicKey = (key) => new KeyObject(publicPart(asymmetricKeyOf(key)));
export const createPrivateKey = (key) => new KeyObject(privateKeyOf(key));
