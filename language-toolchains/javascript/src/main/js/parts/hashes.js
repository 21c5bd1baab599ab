// The hashes that the JDK lacks.

import { blake2b, blake2s } from "@noble/hashes/blake2.js";
import * as legacy from "@noble/hashes/legacy.js";
import * as sha3 from "@noble/hashes/sha3.js";

export const blake2b512 = (data) => blake2b(data);
export const blake2s256 = (data) => blake2s(data);
export const ripemd160 = (data) => legacy.ripemd160(data);
export const shake128 = (data, dkLen = 16) => sha3.shake128(data, { dkLen });
export const shake256 = (data, dkLen = 32) => sha3.shake256(data, { dkLen });
