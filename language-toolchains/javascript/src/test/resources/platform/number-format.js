const NUMBERS = [0, -0.001, 1.005, 999.9996, -1234.5, 999999, 1234567.891, 1e21, Number.NaN];
const OPTIONS = [
  undefined,
  { minimumFractionDigits: 2, maximumFractionDigits: 2 },
  { style: "currency", currency: "USD" },
  { style: "currency", currency: "JPY" },
  { style: "currency", currency: "CHF", currencySign: "accounting" },
  { style: "percent", maximumFractionDigits: 1, signDisplay: "exceptZero" },
  { maximumSignificantDigits: 3, useGrouping: false },
  { notation: "compact" },
  { notation: "compact", compactDisplay: "long", maximumFractionDigits: 1 },
  { notation: "scientific" },
  { minimumIntegerDigits: 2, maximumFractionDigits: 0, roundingMode: "halfEven" },
];
for (const options of OPTIONS) {
  console.log(NUMBERS.map((number) => number.toLocaleString("en-US", options)).join(" | "));
}
console.log(12345678901234567890n.toLocaleString(), [1000, null, 2000.5].toLocaleString());
console.log([1000, 2].map(Intl.NumberFormat().format));
console.log(
  new Intl.NumberFormat("en", { style: "currency", currency: "EUR" }).formatToParts(-1234.5),
);
