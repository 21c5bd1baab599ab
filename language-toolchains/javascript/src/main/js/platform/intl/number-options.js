import { currencyDecimals } from "./currencies.js";
import { ROUNDING_MODES } from "./decimal.js";
import { choiceOption, integerOption, LOCALE } from "./options.js";

const NOTATIONS = ["standard", "compact", "scientific", "engineering"];
const SIGN_DISPLAYS = ["auto", "always", "exceptZero", "negative", "never"];
const MOST_FRACTION_DIGITS = 100;
const MOST_SIGNIFICANT_DIGITS = 21;

/** What `Intl.NumberFormat` reports as its resolved options. */
export function resolveNumberOptions(options) {
  const style = choiceOption(options, "style", ["decimal", "currency", "percent"], "decimal");
  const currency = style === "currency" ? resolveCurrency(options) : undefined;
  const notation = choiceOption(options, "notation", NOTATIONS, "standard");
  const isCompact = notation === "compact";
  const hasDecimals = currency && notation === "standard";
  const least = hasDecimals ? currencyDecimals(currency.currency) : 0;
  const most = hasDecimals || style === "percent" ? least : 3;
  const digits = resolveDigits(options, least, most, isCompact);
  return {
    locale: LOCALE,
    numberingSystem: choiceOption(options, "numberingSystem", ["latn"], "latn"),
    style,
    ...currency,
    minimumIntegerDigits: integerOption(options, "minimumIntegerDigits", 1, 21, 1),
    ...digits,
    useGrouping: resolveGrouping(options, isCompact ? "min2" : "auto"),
    notation,
    compactDisplay: isCompact
      ? choiceOption(options, "compactDisplay", ["short", "long"], "short")
      : undefined,
    signDisplay: choiceOption(options, "signDisplay", SIGN_DISPLAYS, "auto"),
    roundingIncrement: Number(choiceOption(options, "roundingIncrement", ["1"], "1")),
    roundingMode: choiceOption(options, "roundingMode", Object.keys(ROUNDING_MODES), "halfExpand"),
    roundingPriority: choiceOption(options, "roundingPriority", ["auto"], "auto"),
    trailingZeroDisplay: choiceOption(
      options,
      "trailingZeroDisplay",
      ["auto", "stripIfInteger"],
      "auto",
    ),
  };
}

function resolveCurrency(options) {
  if (options.currency === undefined) {
    throw new TypeError("Currency code is required with currency style.");
  }
  if (!/^[a-z]{3}$/i.test(options.currency)) {
    throw new RangeError(`Invalid currency code: ${options.currency}`);
  }
  const displays = ["symbol", "narrowSymbol", "code"];
  return {
    currency: `${options.currency}`.toUpperCase(),
    currencyDisplay: choiceOption(options, "currencyDisplay", displays, "symbol"),
    currencySign: choiceOption(options, "currencySign", ["standard", "accounting"], "standard"),
  };
}

function resolveDigits(options, defaultLeast, defaultMost, isCompact) {
  const read = (name, min) => integerOption(options, name, min, MOST_SIGNIFICANT_DIGITS);
  const minimumSignificant = read("minimumSignificantDigits", 1);
  const maximumSignificant = read("maximumSignificantDigits", minimumSignificant ?? 1);
  if (minimumSignificant || maximumSignificant) {
    return {
      minimumSignificantDigits: minimumSignificant ?? 1,
      maximumSignificantDigits: maximumSignificant ?? MOST_SIGNIFICANT_DIGITS,
    };
  }
  const least = integerOption(options, "minimumFractionDigits", 0, MOST_FRACTION_DIGITS);
  const most = integerOption(options, "maximumFractionDigits", least ?? 0, MOST_FRACTION_DIGITS);
  if (isCompact && least === undefined && most === undefined) {
    // With both kinds of limit, the one that keeps more digits applies: 1.2K, but 123K.
    return {
      minimumFractionDigits: 0,
      maximumFractionDigits: 0,
      minimumSignificantDigits: 1,
      maximumSignificantDigits: 2,
    };
  }
  return {
    minimumFractionDigits: least ?? Math.min(defaultLeast, most ?? defaultLeast),
    maximumFractionDigits: most ?? Math.max(defaultMost, least ?? 0),
  };
}

function resolveGrouping(options, fallback) {
  if (options.useGrouping === undefined) return fallback;
  if (options.useGrouping === true) return "always";
  if (!options.useGrouping) return false;
  return choiceOption(options, "useGrouping", ["always", "auto", "min2"]);
}
