// Intl. The classes read options as ECMA-402 says, and ICU does the rest on the host.

import { defineHidden } from "../../platform/properties.js";
import { askIcu } from "../../services.js";
import { DateTimeFormat, localZoneVariable, RelativeTimeFormat } from "./dates.js";
import { Locale } from "./locale.js";
import { NumberFormat, PluralRules, UNITS } from "./numbers.js";
import { canonicalLocales, remembered, supportedLocalesOf } from "./options.js";
import { Collator, DisplayNames, ListFormat, PIECE_CHARS, Segmenter } from "./texts.js";

const CLASSES = {
  Collator,
  DateTimeFormat,
  DisplayNames,
  ListFormat,
  Locale,
  NumberFormat,
  PluralRules,
  RelativeTimeFormat,
  Segmenter,
};

/** The languages whose case differs from that of `toUpperCase` and `toLowerCase`. */
const SPECIAL_CASING = /^(?:az|el|lt|tr)\b/;

const namespace = {};

export { namespace as Intl };

defineHidden(namespace, {
  getCanonicalLocales: (locales) => canonicalLocales(locales),
  supportedValuesOf: (key) => (key === "unit" ? [...UNITS] : askIcu("supportedValues", `${key}`)),
  [Symbol.toStringTag]: "Intl",
});
for (const [name, Class] of Object.entries(CLASSES)) {
  defineHidden(Class.prototype, { [Symbol.toStringTag]: `Intl.${name}` });
  if (Class !== Locale) defineHidden(Class, { supportedLocalesOf });
  // The oldest of them work without `new`.
  defineHidden(namespace, {
    [name]: new Proxy(Class, {
      apply: (_class, _this, [locales, options]) => new Class(locales, options),
    }),
  });
}

/** Programs pass the same options for every row, and reading them costs more than formatting. */
function cached(create) {
  const known = remembered(create);
  const isPlain = (value) => typeof value !== "object" || value?.constructor === Object;
  return (locales = [], options = {}, ...rest) =>
    (isPlain(options) && (isPlain(locales) || (Array.isArray(locales) && locales.every(isPlain)))
      ? known
      : create)(locales, options, ...rest);
}

const numberFormatter = cached((locales, options) => new NumberFormat(locales, options).format);
const comparer = cached((locales, options) => new Collator(locales, options).compare);
let compareByDefault;

function dateMethod(parts) {
  const formatter = cached(
    (locales, options) => new DateTimeFormat(locales, options, parts, parts).format,
  );
  return (date, locales, options) => {
    const time = Date.prototype.getTime.call(date);
    return Number.isNaN(time)
      ? "Invalid Date"
      : formatter(locales, options, localZoneVariable())(time);
  };
}

function caseMethod(toUpper) {
  return (given, locales) => {
    const [text, tag] = [
      `${given}`,
      locales === undefined ? "" : (canonicalLocales(locales)[0] ?? ""),
    ];
    if (!SPECIAL_CASING.test(tag)) return toUpper ? text.toUpperCase() : text.toLowerCase();
    const pieces = new RegExp(`[^]{1,${PIECE_CHARS / 2}}`, "gu");
    return text.replace(pieces, (piece) => askIcu("changeCase", tag, piece, toUpper));
  };
}

/** What locale-methods.js calls. Each takes its receiver first. */
export const methods = {
  number: {
    toLocaleString: (number, locales, options) =>
      numberFormatter(locales, options)(number.valueOf()),
  },
  date: {
    toLocaleString: dateMethod("date time"),
    toLocaleDateString: dateMethod("date"),
    toLocaleTimeString: dateMethod("time"),
  },
  string: {
    localeCompare(text, other, locales, options) {
      if (locales !== undefined || options !== undefined)
        return comparer(locales, options)(text, other);
      compareByDefault ??= new Collator().compare;
      return compareByDefault(text, other);
    },
    toLocaleLowerCase: caseMethod(false),
    toLocaleUpperCase: caseMethod(true),
  },
};
