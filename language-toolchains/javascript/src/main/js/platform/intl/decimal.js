// Rounding on decimal digits. Intl rounds the digits that a number prints as, so 1.005 gives 1.01
// where toFixed, which rounds the binary value, gives 1.00.
//
// A decimal is `{ digits, point }`, which stands for 0.digits × 10^point. The digits have no leading
// or trailing zeros, and zero has none at all.

const ZERO = { digits: "", point: 1 };

const aboveHalf = (dropped) => dropped > "5";
const atHalf = (dropped) => dropped === "5";

/** For each mode, whether the magnitude grows, given the digits dropped and those kept. */
export const ROUNDING_MODES = {
  ceil: (_dropped, isNegative) => !isNegative,
  floor: (_dropped, isNegative) => isNegative,
  expand: () => true,
  trunc: () => false,
  halfCeil: (dropped, isNegative) => aboveHalf(dropped) || (atHalf(dropped) && !isNegative),
  halfFloor: (dropped, isNegative) => aboveHalf(dropped) || (atHalf(dropped) && isNegative),
  halfExpand: (dropped) => dropped >= "5",
  halfTrunc: aboveHalf,
  halfEven: (dropped, _isNegative, kept) =>
    aboveHalf(dropped) || (atHalf(dropped) && kept.at(-1) % 2 === 1),
};

/** Reads an unsigned number such as "12.50" or "1e+21". */
export function parseDecimal(text) {
  const exponentAt = text.indexOf("e");
  const mantissa = exponentAt < 0 ? text : text.slice(0, exponentAt);
  const exponent = exponentAt < 0 ? 0 : Number(text.slice(exponentAt + 1));
  const dot = mantissa.indexOf(".");
  const digits = dot < 0 ? mantissa : mantissa.slice(0, dot) + mantissa.slice(dot + 1);
  return trim(digits, (dot < 0 ? mantissa.length : dot) + exponent);
}

function trim(digits, point) {
  let start = 0;
  let end = digits.length;
  while (digits[start] === "0") start++;
  if (start === end) return ZERO;
  while (digits[end - 1] === "0") end--;
  return { digits: digits.slice(start, end), point: point - start };
}

/** Multiplies by a power of ten. */
export function shift(decimal, exponent) {
  return decimal === ZERO ? ZERO : { digits: decimal.digits, point: decimal.point + exponent };
}

/** Keeps `count` significant digits. The count is negative where even the first is too small. */
export function round(decimal, count, mode, isNegative) {
  const { digits, point } = decimal;
  if (decimal === ZERO || count >= digits.length) return decimal;
  const kept = count > 0 ? digits.slice(0, count) : "";
  const dropped = count >= 0 ? digits.slice(count) : `0${digits}`;
  if (!ROUNDING_MODES[mode](dropped, isNegative, kept)) return trim(kept, point);
  let last = kept.length - 1;
  while (kept[last] === "9") last--;
  if (last < 0) return { digits: "1", point: point - Math.min(count, 0) + 1 };
  return { digits: kept.slice(0, last) + (Number(kept[last]) + 1), point };
}

export function integerDigits({ digits, point }) {
  return point > 0 ? digits.slice(0, point).padEnd(point, "0") : "0";
}

export function fractionDigits({ digits, point }) {
  return point >= 0 ? digits.slice(point) : "0".repeat(-point) + digits;
}
