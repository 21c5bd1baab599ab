// The options on digits that NumberFormat and PluralRules share, and their ICU skeleton.

import { choice, count, withoutUndefined } from "./options.js";

const ROUNDING_MODES = {
  ceil: "ceiling",
  floor: "floor",
  expand: "up",
  trunc: "down",
  halfCeil: "half-ceiling",
  halfFloor: "half-floor",
  halfExpand: "half-up",
  halfTrunc: "half-down",
  halfEven: "half-even",
};
const INCREMENTS = [
  "1",
  "2",
  "5",
  "10",
  "20",
  "25",
  "50",
  "100",
  "200",
  "250",
  "500",
  "1000",
  "2000",
  "2500",
  "5000",
];

export function readDigits(options, leastFraction, mostFraction, isCompact) {
  const roundingIncrement = Number(choice(options, "roundingIncrement", INCREMENTS, 1));
  let roundingPriority = choice(
    options,
    "roundingPriority",
    ["auto", "morePrecision", "lessPrecision"],
    "auto",
  );
  const minFraction = count(options, "minimumFractionDigits", 0, 100);
  const maxFraction = count(options, "maximumFractionDigits", minFraction ?? 0, 100);
  const minSignificant = count(options, "minimumSignificantDigits", 1, 21);
  const maxSignificant = count(options, "maximumSignificantDigits", minSignificant ?? 1, 21);
  const hasSignificant = (minSignificant ?? maxSignificant) !== undefined;
  const usualMost = roundingIncrement === 1 ? mostFraction : leastFraction;
  let fraction = {
    minimumFractionDigits: minFraction ?? Math.min(leastFraction, maxFraction ?? 100),
    maximumFractionDigits: maxFraction ?? Math.max(usualMost, minFraction ?? 0),
  };
  let significant = {
    minimumSignificantDigits: minSignificant ?? 1,
    maximumSignificantDigits: maxSignificant ?? 21,
  };
  if (roundingPriority === "auto" && hasSignificant) {
    fraction = {};
  } else if (
    roundingPriority === "auto" &&
    isCompact &&
    (minFraction ?? maxFraction) === undefined
  ) {
    fraction = { minimumFractionDigits: 0, maximumFractionDigits: 0 };
    significant = { minimumSignificantDigits: 1, maximumSignificantDigits: 2 };
    roundingPriority = "morePrecision";
  } else if (roundingPriority === "auto") {
    significant = {};
  }
  return withoutUndefined({
    minimumIntegerDigits: count(options, "minimumIntegerDigits", 1, 21, 1),
    ...fraction,
    ...significant,
    roundingIncrement,
    roundingMode: choice(options, "roundingMode", Object.keys(ROUNDING_MODES), "halfExpand"),
    roundingPriority,
    trailingZeroDisplay: choice(options, "trailingZeroDisplay", ["auto", "stripIfInteger"], "auto"),
  });
}

function precisionOf(digits) {
  const {
    minimumFractionDigits: least,
    maximumFractionDigits: most,
    roundingIncrement,
    roundingPriority,
  } = digits;
  const significant = "@"
    .repeat(digits.minimumSignificantDigits ?? 0)
    .padEnd(digits.maximumSignificantDigits ?? 0, "#");
  if (most === undefined) return significant;
  if (roundingIncrement !== 1)
    return `precision-increment/${(roundingIncrement / 10 ** most).toFixed(most)}`;
  const fraction = `.${"0".repeat(least).padEnd(most, "#")}`;
  return significant
    ? `${fraction}/${significant}${roundingPriority === "morePrecision" ? "r" : "s"}`
    : fraction;
}

export function skeletonOfDigits(digits) {
  const precision = precisionOf(digits) + (digits.trailingZeroDisplay === "auto" ? "" : "/w");
  return `${precision} rounding-mode-${ROUNDING_MODES[digits.roundingMode]} integer-width/*${"0".repeat(digits.minimumIntegerDigits)}`;
}

/** The text in which a number goes to the host. A string keeps all its digits. */
export function textOfNumber(value) {
  if (
    typeof value === "bigint" ||
    (typeof value === "string" && /^-?\d+(?:\.\d+)?$/.test(value) && Number(value) !== 0)
  )
    return `${value}`;
  return Object.is(Number(value), -0) ? "-0" : `${Number(value)}`;
}
