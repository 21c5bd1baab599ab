import { absentFunctions } from "../absent.js";
import { defineHidden } from "../properties.js";
import { currencySymbol } from "./currencies.js";
import { fractionDigits, integerDigits, parseDecimal, round, shift } from "./decimal.js";
import { resolveNumberOptions } from "./number-options.js";
import { checkFormattingLocale, withoutUndefined } from "./options.js";

const DECIMAL_STRING = /^-?\d+(\.\d+)?$/;
const NO_BREAK_SPACE = "\u00a0";
const COMPACT_NAMES = {
  short: ["", "K", "M", "B", "T"],
  long: ["", "thousand", "million", "billion", "trillion"],
};
const LARGEST_COMPACT_EXPONENT = 12;

/** For each notation, the power of ten to factor out of a number whose first digit is at `place`. */
const EXPONENTS = {
  compact: (place) => Math.min(Math.max(place - (place % 3), 0), LARGEST_COMPACT_EXPONENT),
  engineering: (place) => Math.floor(place / 3) * 3,
  scientific: (place) => place,
};

export class NumberFormat {
  #settings;
  #currency;

  constructor(locales, options) {
    checkFormattingLocale(locales);
    this.#settings = resolveNumberOptions(options ?? {});
    const { currency, currencyDisplay } = this.#settings;
    this.#currency = currency && currencySymbol(currency, currencyDisplay);
  }

  get format() {
    return (number) => {
      let text = "";
      this.#emitParts(number, (_type, value) => {
        text += value;
      });
      return text;
    };
  }

  formatToParts(number) {
    const parts = [];
    this.#emitParts(number, (type, value) => parts.push({ type, value }));
    return parts;
  }

  resolvedOptions() {
    return withoutUndefined(this.#settings);
  }

  #emitParts(input, emit) {
    const settings = this.#settings;
    const text = exactText(input);
    const isNegative = text[0] === "-";
    const magnitude = isNegative ? text.slice(1) : text;
    const isFiniteNumber = magnitude !== "NaN" && magnitude !== "Infinity";
    const scaled = isFiniteNumber
      ? scale(parseDecimal(magnitude), isNegative, settings)
      : undefined;
    const isZero = scaled ? scaled.decimal.digits === "" : magnitude === "NaN";
    const sign = signOf(isNegative, isZero, settings.signDisplay);
    const isAbbreviated = settings.notation === "compact" && scaled?.exponent > 0;
    const isBracketed = sign === "-" && settings.currencySign === "accounting" && !isAbbreviated;

    if (isBracketed) emit("literal", "(");
    else if (sign) emit(sign === "-" ? "minusSign" : "plusSign", sign);
    if (this.#currency) {
      emit("currency", this.#currency);
      if (scaled && /[A-Z.]$/.test(this.#currency)) emit("literal", NO_BREAK_SPACE);
    }
    if (scaled) {
      emitDigits(scaled.decimal, settings, emit);
      if (settings.notation !== "standard") emitExponent(scaled.exponent, settings, emit);
    } else if (isZero) {
      emit("nan", "NaN");
    } else {
      emit("infinity", "∞");
    }
    if (settings.style === "percent") emit("percentSign", "%");
    if (isBracketed) emit("literal", ")");
  }
}

defineHidden(
  NumberFormat.prototype,
  absentFunctions("Intl.NumberFormat", ["formatRange", "formatRangeToParts"], "Format each end."),
);

/** BigInts and decimal strings keep all their digits. */
function exactText(input) {
  if (typeof input === "bigint" || (typeof input === "string" && DECIMAL_STRING.test(input))) {
    return `${input}`;
  }
  const number = Number(input);
  return number === 0 && 1 / number < 0 ? "-0" : `${number}`;
}

/** The rounded number to print, and the power of ten that the notation takes out of it. */
function scale(parsed, isNegative, settings) {
  const exact = settings.style === "percent" ? shift(parsed, 2) : parsed;
  if (settings.notation === "standard") {
    return { decimal: roundAsAsked(exact, isNegative, settings), exponent: 0 };
  }
  const exponentAt = EXPONENTS[settings.notation];
  const first = exponentAt(exact.point - 1);
  const rounded = roundAsAsked(shift(exact, -first), isNegative, settings);
  // Rounding can carry into the next unit: 999,999 is 1M, not 1000K.
  const exponent = exponentAt(rounded.point + first - 1);
  return { decimal: shift(rounded, first - exponent), exponent };
}

function roundAsAsked(decimal, isNegative, settings) {
  const byFraction = decimal.point + (settings.maximumFractionDigits ?? -Infinity);
  const count = Math.max(byFraction, settings.maximumSignificantDigits ?? -Infinity);
  return round(decimal, count, settings.roundingMode, isNegative);
}

function signOf(isNegative, isZero, signDisplay) {
  const hidesZero = signDisplay === "exceptZero" || signDisplay === "negative";
  if (signDisplay === "never" || (isZero && hidesZero)) return "";
  if (isNegative) return "-";
  return signDisplay === "always" || signDisplay === "exceptZero" ? "+" : "";
}

function emitDigits(decimal, settings, emit) {
  const integer = integerDigits(decimal).padStart(settings.minimumIntegerDigits, "0");
  const isGrouped = settings.useGrouping && (settings.useGrouping !== "min2" || integer.length > 4);
  const firstGroup = isGrouped ? integer.length % 3 || 3 : integer.length;
  emit("integer", integer.slice(0, firstGroup));
  for (let start = firstGroup; start < integer.length; start += 3) {
    emit("group", ",");
    emit("integer", integer.slice(start, start + 3));
  }

  const significant = fractionDigits(decimal);
  if (significant === "" && settings.trailingZeroDisplay === "stripIfInteger") return;
  const least = settings.minimumFractionDigits ?? settings.minimumSignificantDigits - decimal.point;
  const fraction = significant.padEnd(least, "0");
  if (fraction === "") return;
  emit("decimal", ".");
  emit("fraction", fraction);
}

function emitExponent(exponent, { notation, compactDisplay, style }, emit) {
  if (notation !== "compact") {
    emit("exponentSeparator", "E");
    if (exponent < 0) emit("exponentMinusSign", "-");
    emit("exponentInteger", `${Math.abs(exponent)}`);
  } else if (exponent > 0) {
    // en-US has no long names for amounts of money.
    const display = style === "currency" ? "short" : compactDisplay;
    if (display === "long") emit("literal", " ");
    emit("compact", COMPACT_NAMES[display][exponent / 3]);
  }
}
