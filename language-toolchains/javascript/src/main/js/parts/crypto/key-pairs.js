// Making pairs of keys, and agreeing on secrets with them.

import { copyOf } from "../../platform/hash.js";
import { CURVES, curveKey, curveOf } from "./curves.js";
import { publicPart } from "./key-formats.js";
import { asymmetricKeyOf, KeyObject, privateKeyOf } from "./keys.js";
import { newRsaKey } from "./rsa.js";

export const getCurves = () => CURVES.filter(({ type }) => type === "ec").map(({ name }) => name);

export function generateKeyPairSync(type, options = {}) {
  const {
    modulusLength,
    publicExponent = 0x10001,
    namedCurve,
    publicKeyEncoding,
    privateKeyEncoding,
  } = options;
  const key =
    type === "rsa"
      ? newRsaKey(modulusLength, BigInt(publicExponent))
      : curveKey(curveOf(type === "ec" ? namedCurve : type));
  const given = (material, encoding) =>
    encoding ? new KeyObject(material).export(encoding) : new KeyObject(material);
  return {
    publicKey: given(publicPart(key), publicKeyEncoding),
    privateKey: given(key, privateKeyEncoding),
  };
}

function sharedSecret({ curve, secret }, point) {
  const shared = curve.library.getSharedSecret(secret, point);
  return Buffer.from(curve.type === "ec" ? shared.subarray(1) : shared);
}

export const diffieHellman = ({ privateKey, publicKey }) =>
  sharedSecret(privateKeyOf(privateKey), asymmetricKeyOf(publicKey).point);

export function createECDH(name) {
  const curve = curveOf(name);
  const encoded = (bytes, encoding) =>
    encoding ? Buffer.from(bytes).toString(encoding) : Buffer.from(bytes);
  let key;
  return {
    generateKeys(encoding, format) {
      key = curveKey(curve);
      return this.getPublicKey(encoding, format);
    },
    setPrivateKey(secret, encoding) {
      key = curveKey(curve, copyOf("privateKey", secret, encoding));
    },
    getPrivateKey: (encoding) => encoded(key.secret, encoding),
    getPublicKey: (encoding, format) =>
      encoded(curve.library.Point.fromBytes(key.point).toBytes(format === "compressed"), encoding),
    computeSecret: (point, from, to) =>
      encoded(sharedSecret(key, copyOf("otherPublicKey", point, from)), to),
  };
}
