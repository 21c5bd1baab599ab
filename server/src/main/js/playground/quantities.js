// Amounts as people type them, in the units of the command line.

const TIME = { ms: 1, s: 1e3, sec: 1e3, m: 6e4, min: 6e4, h: 36e5 };
const SIZE = { b: 1, kb: 1e3, mb: 1e6, gb: 1e9 };
for (const [power, prefix] of ["k", "m", "g"].entries()) {
  for (const suffix of ["", "i", "ib"]) SIZE[prefix + suffix] = 1024 ** (power + 1);
}

/** Returns NaN unless every number has its unit. */
function sumOf(text, units) {
  return text
    .toLowerCase()
    .split(/(?<=[a-z])\s*(?=\d)/)
    .map((term) => /^(\d+(?:\.\d+)?)\s*([a-z]+)$/.exec(term) ?? [])
    .reduce((sum, [, amount, unit]) => sum + amount * units[unit], 0);
}

function inLargestUnit(amount, units) {
  const [name, size] = Object.entries(units).find(([, size]) => amount % size === 0);
  return `${amount / size}${name}`;
}

export const time = {
  expected: "a time with its unit, such as 500ms, 5s or 1m30s",
  parse: (text) => Math.ceil(sumOf(text, TIME)),
  format: (ms) => inLargestUnit(ms, { s: 1e3, ms: 1 }),
};

export const size = {
  expected: "a size with its unit, such as 64MiB",
  parse: (text) => Math.floor(sumOf(text, SIZE)),
  format: (bytes) => inLargestUnit(bytes, { MiB: SIZE.mib, KiB: SIZE.kib, B: 1 }),
};

export const count = {
  expected: "a whole number, such as 50,000,000",
  parse: (text) => Number(text.replace(/[,_ ](?=\d{3}(?!\d))/g, "").replace(/^\d+\.\d+$/, "NaN")),
  format: (amount) => amount.toLocaleString("en"),
};
