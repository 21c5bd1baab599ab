import { ed25519, x25519 } from "@noble/curves/ed25519.js";
import { p256, p384, p521 } from "@noble/curves/nist.js";
import { secp256k1 } from "@noble/curves/secp256k1.js";
import { coded } from "./errors.js";

/** `name` is OpenSSL's, `crv` is JWK's, and `oid` is in hexadecimal. */
export const CURVES = [
  { type: "ec", name: "prime256v1", crv: "P-256", oid: "2a8648ce3d030107", library: p256 },
  { type: "ec", name: "secp384r1", crv: "P-384", oid: "2b81040022", library: p384 },
  { type: "ec", name: "secp521r1", crv: "P-521", oid: "2b81040023", library: p521 },
  { type: "ec", name: "secp256k1", crv: "secp256k1", oid: "2b8104000a", library: secp256k1 },
  { type: "ed25519", name: "ed25519", crv: "Ed25519", oid: "2b6570", library: ed25519 },
  { type: "x25519", name: "x25519", crv: "X25519", oid: "2b656e", library: x25519 },
];

// Their tables pay for themselves only after many operations.
for (const { library } of CURVES) library.Point?.BASE.precompute(4);

/** Takes any of a curve's names. */
export function curveOf(id) {
  const curve = CURVES.find(({ name, crv, oid }) => [name, crv, oid].includes(id));
  if (!curve)
    throw coded(
      "ERR_CRYPTO_INVALID_CURVE",
      `Invalid curve. Use one of ${CURVES.map(({ name }) => name).join(", ")}.`,
      TypeError,
    );
  return curve;
}

/** The material of a private key on a curve. */
export function curveKey(curve, secret = curve.library.utils.randomSecretKey()) {
  const { getPublicKey } = curve.library;
  return {
    curve,
    secret,
    point: curve.type === "ec" ? getPublicKey(secret, false) : getPublicKey(secret),
  };
}
