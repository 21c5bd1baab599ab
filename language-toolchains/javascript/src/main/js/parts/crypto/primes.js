// Large primes. The host takes the powers, which would be minutes of the interpreter's work.

import { randomBytes } from "node:crypto";
import { copyOf } from "../../platform/hash.js";
import { askHost } from "../../services.js";
import { bytesOfNumber, numberOf } from "./der.js";

const SMALL_PRIMES = [];
for (let n = 2n; n < 1000n; n++) if (SMALL_PRIMES.every((prime) => n % prime)) SMALL_PRIMES.push(n);

/** Each round of Miller and Rabin's test passes at most a quarter of composite numbers. */
const ROUNDS = 40;

export const modPow = (...numbers) => numberOf(askHost("modPow", ...numbers.map(bytesOfNumber)));

export const randomNumber = (bits) => BigInt.asUintN(bits, numberOf(randomBytes((bits + 7) >> 3)));

function isPrime(n) {
  const factor = SMALL_PRIMES.find((prime) => n % prime === 0n);
  if (n < 2n || factor) return n === factor;
  let [odd, doublings] = [n - 1n, 0];
  for (; odd % 2n === 0n; odd /= 2n) doublings++;
  for (let round = 0; round < ROUNDS; round++) {
    let power = modPow(2n + (randomNumber(64) % (n - 3n)), odd, n);
    if (power === 1n) continue;
    for (let step = 1; step < doublings && power !== n - 1n; step++) power = power ** 2n % n;
    if (power !== n - 1n) return false;
  }
  return true;
}

/** Its two highest bits are set, so that a product of two has all the bits of both. */
export function randomPrime(bits, isWanted = () => true) {
  if (!(Number.isInteger(bits) && bits >= 2))
    throw new RangeError("The size must be 2 or more bits.");
  for (;;) {
    const candidate = randomNumber(bits) | (3n << BigInt(bits - 2)) | 1n;
    if (isWanted(candidate) && isPrime(candidate)) return candidate;
  }
}

export function generatePrimeSync(bits, { bigint, safe, add = 1n, rem = safe ? 3n : 1n } = {}) {
  const prime = randomPrime(bits, (n) => n % add === rem % add && (!safe || isPrime(n / 2n)));
  return bigint ? prime : new Uint8Array(bytesOfNumber(prime)).buffer;
}

export const checkPrimeSync = (candidate) =>
  isPrime(typeof candidate === "bigint" ? candidate : numberOf(copyOf("candidate", candidate)));
