// en-US formatting and sorting. Written here because FormatJS takes 4 MB of heap for numbers alone.

import { absentFunctions } from "../absent.js";
import { defineHidden } from "../properties.js";
import { Collator } from "./collator.js";
import { DateTimeFormat } from "./date-time-format.js";
import { NumberFormat } from "./number-format.js";
import { checkCasingLocale, isSupportedLocale } from "./options.js";

const MOST_CACHED_FORMATTERS = 32;

/** Intl's constructors also work without `new`. */
function publish(Class) {
  Class.supportedLocalesOf = (locales = []) => [locales].flat().filter(isSupportedLocale);
  return new Proxy(Class, { apply: (_class, _this, args) => new Class(...args) });
}

export const intl = {};
defineHidden(intl, {
  Collator: publish(Collator),
  DateTimeFormat: publish(DateTimeFormat),
  NumberFormat: publish(NumberFormat),
  [Symbol.toStringTag]: "Intl",
  ...absentFunctions(
    "Intl",
    [
      ...["DisplayNames", "DurationFormat", "ListFormat", "Locale", "PluralRules"],
      ...["RelativeTimeFormat", "Segmenter", "getCanonicalLocales", "supportedValuesOf"],
    ],
    "Intl has NumberFormat, DateTimeFormat and Collator, for en-US; write the rest by hand.",
  ),
});

/** Programs pass the same options for every row, and reading them costs more than formatting. */
function cached(create) {
  const formatters = new Map();
  return (locales, options) => {
    const isPlain = options === undefined || options?.constructor === Object;
    if (!isPlain) return create(locales, options);
    const key = options === undefined ? `${locales}` : `${locales}${JSON.stringify(options)}`;
    let formatter = formatters.get(key);
    if (formatter === undefined) {
      if (formatters.size === MOST_CACHED_FORMATTERS) formatters.clear();
      formatter = create(locales, options);
      formatters.set(key, formatter);
    }
    return formatter;
  };
}

const numberFormatter = cached((locales, options) => new NumberFormat(locales, options).format);
const comparer = cached((locales, options) => new Collator(locales, options).compare);
const compareByDefault = new Collator().compare;

function dateMethod(fields) {
  const formatter = cached(
    (locales, options) => new DateTimeFormat(locales, options, fields).format,
  );
  return function dateToLocaleString(locales, options) {
    const time = Date.prototype.getTime.call(this);
    return Number.isNaN(time) ? "Invalid Date" : formatter(locales, options)(time);
  };
}

function numberToLocaleString(locales, options) {
  return numberFormatter(locales, options)(this.valueOf());
}

// The interpreter's own does not pass the locale and the options on.
function listToLocaleString(locales, options) {
  return Array.from(this, (item) => item?.toLocaleString(locales, options) ?? "").join(",");
}

export function installLocaleMethods() {
  defineHidden(Number.prototype, { toLocaleString: numberToLocaleString });
  defineHidden(BigInt.prototype, { toLocaleString: numberToLocaleString });
  defineHidden(Array.prototype, { toLocaleString: listToLocaleString });
  defineHidden(Object.getPrototypeOf(Uint8Array.prototype), { toLocaleString: listToLocaleString });
  defineHidden(Date.prototype, {
    toLocaleString: dateMethod({ date: true, time: true }),
    toLocaleDateString: dateMethod({ date: true, time: false }),
    toLocaleTimeString: dateMethod({ date: false, time: true }),
  });
  defineHidden(String.prototype, {
    localeCompare(other, locales, options) {
      const isDefault = locales === undefined && options === undefined;
      return (isDefault ? compareByDefault : comparer(locales, options))(`${this}`, other);
    },
    toLocaleLowerCase(locales) {
      checkCasingLocale(locales);
      return `${this}`.toLowerCase();
    },
    toLocaleUpperCase(locales) {
      checkCasingLocale(locales);
      return `${this}`.toUpperCase();
    },
  });
}
