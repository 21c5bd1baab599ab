// A key's material as DER and as JWK. The material is `{ n, e }` and the private numbers for RSA, or
// else `{ curve, point }` and `secret`.

import { curveKey, curveOf } from "./curves.js";
import {
  BITS,
  bytesOfNumber,
  element,
  elementsOf,
  INTEGER,
  integer,
  membersOf,
  NULL,
  numberOf,
  OCTETS,
  OID,
  SEQUENCE,
} from "./der.js";

const RSA = "2a864886f70d010101";
const EC = "2a8648ce3d0201";
const RSA_NUMBERS = ["n", "e", "d", "p", "q", "dp", "dq", "qi"];
const [CURVE_TAG, POINT_TAG] = [0xa0, 0xa1];

const oid = (hex) => element(OID, Buffer.from(hex, "hex"));
const rsaOf = (numbers) =>
  Object.fromEntries(numbers.map((bytes, index) => [RSA_NUMBERS[index], numberOf(bytes)]));
const numbersOf = (key) => RSA_NUMBERS.filter((name) => name in key);

export const isPrivate = (key) => "d" in key || "secret" in key;
export const publicPart = ({ n, e, curve, point }) => (curve ? { curve, point } : { n, e });

/** Takes PKCS #1, PKCS #8, SEC 1 or SPKI, which their shapes tell apart. */
export function fromDer(der, knownCurve) {
  const members = membersOf(der);
  const [first, second, third] = members;
  if (second.tag === INTEGER)
    return rsaOf(members.slice(members.length > 2 ? 1 : 0, 9).map(({ bytes }) => bytes));
  if (second.tag === OCTETS)
    return curveKey(
      knownCurve ?? curveOf(elementsOf(third.bytes)[0].bytes.toString("hex")),
      second.bytes,
    );
  const isPublic = first.tag === SEQUENCE;
  const [algorithm, parameter] = elementsOf((isPublic ? first : second).bytes).map(({ bytes }) =>
    bytes.toString("hex"),
  );
  const content = isPublic ? second.bytes.subarray(1) : third.bytes;
  if (algorithm === RSA) return fromDer(content);
  const curve = curveOf(algorithm === EC ? parameter : algorithm);
  if (isPublic)
    return {
      curve,
      point: algorithm === EC ? curve.library.Point.fromBytes(content).toBytes(false) : content,
    };
  return algorithm === EC ? fromDer(content, curve) : curveKey(curve, elementsOf(content)[0].bytes);
}

function algorithmOf({ curve }) {
  if (!curve) return element(SEQUENCE, oid(RSA), element(NULL));
  return element(SEQUENCE, curve.type === "ec" ? oid(EC) : [], oid(curve.oid));
}

function pkcs1(key) {
  return element(
    SEQUENCE,
    isPrivate(key) ? integer(0n) : [],
    ...numbersOf(key).map((name) => integer(key[name])),
  );
}

function sec1({ curve, secret, point }, namesCurve = true) {
  return element(
    SEQUENCE,
    integer(1n),
    element(OCTETS, secret),
    namesCurve ? element(CURVE_TAG, oid(curve.oid)) : [],
    element(POINT_TAG, element(BITS, [0], point)),
  );
}

function pkcs8(key) {
  const content = !key.curve
    ? pkcs1(key)
    : key.curve.type === "ec"
      ? sec1(key, false)
      : element(OCTETS, key.secret);
  return element(SEQUENCE, integer(0n), algorithmOf(key), element(OCTETS, content));
}

const spki = (key) =>
  element(SEQUENCE, algorithmOf(key), element(BITS, [0], key.point ?? pkcs1(key)));

/** Each format's writer, and the word before PUBLIC or PRIVATE in its PEM label. */
export const DER_FORMATS = {
  pkcs1: [pkcs1, "RSA "],
  pkcs8: [pkcs8, ""],
  sec1: [sec1, "EC "],
  spki: [spki, ""],
};

export function fromJwk(jwk) {
  const bytesOf = (name) => Buffer.from(jwk[name] ?? "", "base64url");
  if (jwk.kty === "RSA") return rsaOf(RSA_NUMBERS.filter((name) => name in jwk).map(bytesOf));
  const curve = curveOf(jwk.crv);
  if (jwk.d) return curveKey(curve, bytesOf("d"));
  return {
    curve,
    point: jwk.y ? Buffer.concat([Buffer.of(4), bytesOf("x"), bytesOf("y")]) : bytesOf("x"),
  };
}

export function toJwk(key) {
  const text = (bytes) => Buffer.from(bytes).toString("base64url");
  const { curve, point, secret } = key;
  if (!curve)
    return {
      kty: "RSA",
      ...Object.fromEntries(numbersOf(key).map((name) => [name, text(bytesOfNumber(key[name]))])),
    };
  const half = (point.length + 1) / 2;
  const fields =
    curve.type === "ec"
      ? { kty: "EC", x: text(point.subarray(1, half)), y: text(point.subarray(half)) }
      : { kty: "OKP", x: text(point) };
  return { ...fields, crv: curve.crv, ...(secret && { d: text(secret) }) };
}
