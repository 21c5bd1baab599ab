// Numbers, operators and control flow.

function gcd(a, b) {
  return b === 0 ? a : gcd(b, a % b);
}

const paths = (rows, columns) =>
  rows < 1 || columns <= 0 ? 1 : paths(rows - 1, columns) + paths(rows, columns - 1);

function collatzSteps(start) {
  let steps = 0;
  for (let n = start; n !== 1; steps++) n = n & 1 ? 3 * n + 1 : n / 2;
  return steps;
}

function grade(score) {
  switch (Math.floor(score / 25)) {
    case 0:
      return "poor";
    case 1:
    case 2:
      return "fair";
    default:
      return score >= 99 && score !== 100 ? "best" : "good";
  }
}

let hash = 2166136261;
let mean = 0;
let big = 1n;
const counts = new Int32Array(64);
const bytes = new Uint8Array(70000);
const weights = new Float64Array(64);
for (let i = 1; i <= 1500; i++) {
  hash = Math.imul(hash ^ i, 16777619) >>> 0;
  counts[(hash >> 3) & 63] += gcd(i, 360) | (i << 2);
  weights[i % 64] -= Math.sqrt(i) * 0.5 + Math.abs(-i) ** 2 / 7;
  mean += (Math.min(Math.max(weights[i % 64], -1e6), 1.5) - mean) / i;
  if (!bytes[hash % 5000]) bytes[hash % 5000] = grade(Math.round(Math.random() * 100)).length;
  if (i % 50 === 0) big = (big * BigInt(collatzSteps(i))) % 1000000007n;
  if (mean < 0.5 || mean > i) mean *= 0.99;
}
let left = bytes.length;
do {
  left -= 9;
  if (bytes[left] > 0) continue;
  bytes[left] = ~left;
} while (left >= 9);
console.log(paths(7, 6), hash, mean.toFixed(3), big, Math.log(Math.exp(2)), Math.sin(mean));
