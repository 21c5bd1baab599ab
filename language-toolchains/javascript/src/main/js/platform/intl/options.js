// Reads locales and options. One that would change the answer and is not supported is an error.

import { unavailable } from "../absent.js";

export const LOCALE = "en-US";

const US_ENGLISH = /^(en|en-US|default)$/i;
const ANY_ENGLISH = /^(en(-[a-z]{2})?|default)$/i;
const OWN_CASING_RULES = /^(az|el|lt|tr)\b/i;

const preferred = (locales) => `${(Array.isArray(locales) ? locales[0] : locales) ?? LOCALE}`;

function refuseLocale(locales, instead) {
  throw unavailable(`The locale "${preferred(locales)}"`, instead, RangeError);
}

export const isSupportedLocale = (locale) => US_ENGLISH.test(locale);

export function checkFormattingLocale(locales) {
  if (isSupportedLocale(preferred(locales))) return;
  refuseLocale(locales, 'Use "en-US", or build the text by hand (toFixed, toISOString, padStart).');
}

/** Every English locale sorts in the same way. */
export function checkSortingLocale(locales) {
  if (ANY_ENGLISH.test(preferred(locales))) return;
  refuseLocale(locales, 'Use "en-US", or write a comparison for that alphabet.');
}

export function checkCasingLocale(locales) {
  if (!OWN_CASING_RULES.test(preferred(locales))) return;
  refuseLocale(
    locales,
    "Replace its special letters by hand, then use toUpperCase or toLowerCase.",
  );
}

/** The option's value, which must be among `choices`. */
export function choiceOption(options, name, choices, fallback = undefined) {
  const value = options[name];
  if (value === undefined) return fallback;
  if (choices.includes(`${value}`)) return `${value}`;
  throw unavailable(`The option ${name}: "${value}"`, `Use ${choices.join(", ")}.`, RangeError);
}

export function integerOption(options, name, min, max, fallback = undefined) {
  if (options[name] === undefined) return fallback;
  const value = Number(options[name]);
  if (value >= min && value <= max) return Math.floor(value);
  throw new RangeError(`${name} value is out of range.`);
}

export function refuseOptions(options, names, instead) {
  const given = names.find((name) => options[name] !== undefined);
  if (given) throw unavailable(`The option ${given}`, instead, RangeError);
}

export function withoutUndefined(settings) {
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}
