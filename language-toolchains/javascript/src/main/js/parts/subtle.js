// Web Crypto's `subtle`, over `node:crypto`.

import nodeCrypto from "node:crypto";
import { bytesOf } from "../platform/bytes.js";

const KEY_OBJECT = Symbol.for("cloche.keyObject");
const PUBLIC_USAGES = ["encrypt", "verify", "wrapKey"];
const KEY_TYPES = {
  ECDH: "ec",
  ECDSA: "ec",
  Ed25519: "ed25519",
  X25519: "x25519",
  "RSA-OAEP": "rsa",
  "RSA-PSS": "rsa",
  "RSASSA-PKCS1-v1_5": "rsa",
};
const NAMES = [
  ...Object.keys(KEY_TYPES),
  "AES-CBC",
  "AES-CTR",
  "AES-GCM",
  "HKDF",
  "HMAC",
  "PBKDF2",
];

export class CryptoKey {
  constructor(object, algorithm, extractable, usages) {
    Object.assign(this, { type: object.type, extractable, algorithm, usages });
    Object.defineProperty(this, KEY_OBJECT, { value: object });
  }

  get [Symbol.toStringTag]() {
    return "CryptoKey";
  }
}

const bufferOf = (data) => Buffer.from(bytesOf("data", data));
const arrayBufferOf = (bytes) => new Uint8Array(bytes).buffer;

function normal(given) {
  const algorithm = typeof given === "string" ? { name: given } : { ...given };
  const name = NAMES.find((known) => known.toLowerCase() === `${algorithm.name}`.toLowerCase());
  if (!name)
    throw new DOMException(
      `Unrecognized algorithm name. Use one of ${NAMES.join(", ")}.`,
      "NotSupportedError",
    );
  return {
    ...algorithm,
    name,
    ...(algorithm.hash && { hash: { name: algorithm.hash.name ?? algorithm.hash } }),
  };
}

/** Returns the KeyObject of a key that may be used in this way. */
function usable(key, usage, { name }) {
  if (!key.usages.includes(usage) || key.algorithm.name !== name)
    throw new DOMException(
      "The requested operation is not valid for the provided key",
      "InvalidAccessError",
    );
  return key[KEY_OBJECT];
}

function keyOf(object, algorithm, extractable, usages) {
  const { symmetricKeySize, asymmetricKeyDetails: { modulusLength } = {} } = object;
  const sizes = modulusLength
    ? { modulusLength, publicExponent: Uint8Array.of(1, 0, 1) }
    : /^(?:AES|HMAC)/.test(algorithm.name) && { length: 8 * symmetricKeySize };
  return new CryptoKey(object, { ...sizes, ...algorithm }, extractable, usages);
}

function importedPoint(point, { name, namedCurve }) {
  const text = (...range) => point.subarray(...range).toString("base64url");
  const half = (point.length + 1) / 2;
  return namedCurve
    ? { kty: "EC", crv: namedCurve, x: text(1, half), y: text(half) }
    : { kty: "OKP", crv: name, x: text() };
}

export async function importKey(format, data, given, extractable, usages) {
  const algorithm = normal(given);
  if (!(algorithm.name in KEY_TYPES)) {
    const bytes = format === "jwk" ? Buffer.from(data.k, "base64url") : bufferOf(data);
    return keyOf(nodeCrypto.createSecretKey(bytes), algorithm, extractable, usages);
  }
  const jwk =
    format === "raw" ? importedPoint(bufferOf(data), algorithm) : format === "jwk" && data;
  const create =
    format === "pkcs8" || jwk.d ? nodeCrypto.createPrivateKey : nodeCrypto.createPublicKey;
  return keyOf(
    create(jwk ? { key: jwk, format: "jwk" } : { key: bufferOf(data), format: "der" }),
    algorithm,
    extractable,
    usages,
  );
}

export async function exportKey(format, key) {
  if (!key.extractable) throw new DOMException("key is not extractable", "InvalidAccessException");
  const object = key[KEY_OBJECT];
  if (format === "jwk") return { key_ops: key.usages, ext: true, ...object.export({ format }) };
  if (format !== "raw" || key.type === "secret")
    return arrayBufferOf(object.export({ format: "der", type: format }));
  const { x, y } = object.export({ format: "jwk" });
  return arrayBufferOf(
    Buffer.concat((y ? ["BA", x, y] : [x]).map((text) => Buffer.from(text, "base64url"))),
  );
}

const bitsOfKey = ({ length, hash }) => length ?? (/384|512/.test(hash.name) ? 1024 : 512);

export async function generateKey(given, extractable, usages) {
  const algorithm = normal(given);
  if (!(algorithm.name in KEY_TYPES))
    return importKey(
      "raw",
      nodeCrypto.randomBytes(bitsOfKey(algorithm) / 8),
      algorithm,
      extractable,
      usages,
    );
  const { modulusLength, namedCurve } = algorithm;
  const { publicKey, privateKey } = nodeCrypto.generateKeyPairSync(KEY_TYPES[algorithm.name], {
    modulusLength,
    namedCurve,
  });
  return {
    publicKey: keyOf(
      publicKey,
      algorithm,
      true,
      usages.filter((usage) => PUBLIC_USAGES.includes(usage)),
    ),
    privateKey: keyOf(
      privateKey,
      algorithm,
      extractable,
      usages.filter((usage) => !PUBLIC_USAGES.includes(usage)),
    ),
  };
}

/** The arguments of Node's `sign` and `verify`. */
function signing(algorithm, key, usage, data) {
  const { name, saltLength } = algorithm;
  const padding = name === "RSA-PSS" ? nodeCrypto.constants.RSA_PKCS1_PSS_PADDING : undefined;
  return [
    (algorithm.hash ?? key.algorithm.hash)?.name,
    bufferOf(data),
    { key: usable(key, usage, algorithm), dsaEncoding: "ieee-p1363", padding, saltLength },
  ];
}

const hmac = (hash, data, { key }) => nodeCrypto.createHmac(hash, key).update(data).digest();

export async function sign(given, key, data) {
  return arrayBufferOf(
    (key.type === "secret" ? hmac : nodeCrypto.sign)(...signing(normal(given), key, "sign", data)),
  );
}

export async function verify(given, key, signature, data) {
  const args = signing(normal(given), key, "verify", data);
  return key.type === "secret"
    ? hmac(...args).equals(bufferOf(signature))
    : nodeCrypto.verify(...args, bufferOf(signature));
}

function convert(isEncrypting, usage, given, key, data) {
  const algorithm = normal(given);
  const { name, iv, counter, additionalData, label, tagLength = 128 } = algorithm;
  const [object, bytes] = [usable(key, usage, algorithm), bufferOf(data)];
  try {
    if (name === "RSA-OAEP")
      return nodeCrypto[isEncrypting ? "publicEncrypt" : "privateDecrypt"](
        { key: object, oaepHash: key.algorithm.hash.name, oaepLabel: label },
        bytes,
      );
    const create = isEncrypting ? nodeCrypto.createCipheriv : nodeCrypto.createDecipheriv;
    const cipher = create(name.replace("-", `-${key.algorithm.length}-`), object, iv ?? counter, {
      authTagLength: tagLength / 8,
    });
    const isSealed = name === "AES-GCM";
    const end = bytes.length - (isSealed && !isEncrypting ? tagLength / 8 : 0);
    if (additionalData) cipher.setAAD(additionalData);
    if (end < bytes.length) cipher.setAuthTag(bytes.subarray(end));
    return Buffer.concat([
      cipher.update(bytes.subarray(0, end)),
      cipher.final(),
      ...(isSealed && isEncrypting ? [cipher.getAuthTag()] : []),
    ]);
  } catch {
    throw new DOMException(
      "The operation failed for an operation-specific reason",
      "OperationError",
    );
  }
}

export const encrypt = async (...args) => arrayBufferOf(convert(true, "encrypt", ...args));
export const decrypt = async (...args) => arrayBufferOf(convert(false, "decrypt", ...args));

function derive(usage, given, key, bits) {
  const algorithm = normal(given);
  const { name, hash, salt, info, iterations } = algorithm;
  const object = usable(key, usage, algorithm);
  if (name === "PBKDF2")
    return nodeCrypto.pbkdf2Sync(object, salt, iterations, bits / 8, hash.name);
  if (name === "HKDF") return nodeCrypto.hkdfSync(hash.name, object, salt, info, bits / 8);
  return nodeCrypto
    .diffieHellman({ privateKey: object, publicKey: algorithm.public })
    .subarray(0, bits ? bits / 8 : undefined);
}

export const deriveBits = async (...args) => arrayBufferOf(derive("deriveBits", ...args));

export async function deriveKey(algorithm, key, wanted, ...rest) {
  const { length, hash } = normal(wanted);
  return importKey(
    "raw",
    derive("deriveKey", algorithm, key, length ?? (hash && bitsOfKey({ hash }))),
    wanted,
    ...rest,
  );
}

export async function wrapKey(format, key, wrapper, algorithm) {
  const exported = await exportKey(format, key);
  return arrayBufferOf(
    convert(
      true,
      "wrapKey",
      algorithm,
      wrapper,
      format === "jwk" ? Buffer.from(JSON.stringify(exported)) : exported,
    ),
  );
}

export async function unwrapKey(format, wrapped, wrapper, algorithm, ...rest) {
  const bytes = convert(false, "unwrapKey", algorithm, wrapper, wrapped);
  return importKey(format, format === "jwk" ? JSON.parse(bytes) : bytes, ...rest);
}
