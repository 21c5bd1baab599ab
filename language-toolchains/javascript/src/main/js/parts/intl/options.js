// Reading locales and options, as every class of Intl does.

import { askIcu } from "../../services.js";

const DEFAULT_LOCALE = "en-US";
const MOST_REMEMBERED = 64;

/** Remembers a function's answers for a few lists of plain arguments. */
export function remembered(compute) {
  const answers = new Map();
  return (...args) => {
    const key = JSON.stringify(args);
    if (!answers.has(key)) {
      if (answers.size === MOST_REMEMBERED) answers.clear();
      answers.set(key, compute(...args));
    }
    return answers.get(key);
  };
}

/** For requests whose answers never change. */
export const lookUp = remembered(askIcu);

export function canonicalLocales(locales = []) {
  const list =
    typeof locales === "string" || locales[Symbol.toStringTag] === "Intl.Locale"
      ? [locales]
      : Array.from(locales);
  return [...new Set(list.map((tag) => lookUp("canonicalTag", `${tag}`)))];
}

export const supportedLocalesOf = (locales) =>
  canonicalLocales(locales).filter((tag) => lookUp("servingTag", tag) !== null);

/** A tag's part before its Unicode extension, and that extension's keywords. */
export function splitTag(tag) {
  const [base, extension = ""] = tag.split("-u-");
  const pairs = Array.from(extension.matchAll(/\b(\w\w)\b((?:-\w{3,})*)/g), ([, key, value]) => [
    key,
    value.slice(1) || "true",
  ]);
  return { base, keywords: Object.fromEntries(pairs) };
}

export function joinTag(base, keywords) {
  const pairs = Object.entries(keywords).filter(([, value]) => value !== undefined);
  return pairs.length === 0
    ? base
    : `${base}-u-${pairs
        .sort()
        .map((pair) => pair.join("-").replace(/-true$/, ""))
        .join("-")}`;
}

/**
 * Picks the first locale that there is. `chosen` has the keywords that a class heeds, with the values
 * of its options. Returns the `locale` to report, and the `tag` and `keywords` that are in force.
 */
export function resolveLocale(locales, chosen = {}) {
  const served = canonicalLocales(locales)
    .map((tag) => lookUp("servingTag", tag))
    .find(Boolean);
  const { base, keywords: asked } = splitTag(served ?? DEFAULT_LOCALE);
  const keys = Object.keys(chosen);
  const keywords = Object.fromEntries(keys.map((key) => [key, chosen[key] ?? asked[key]]));
  const reported = keys
    .filter((key) => keywords[key] === asked[key])
    .map((key) => [key, asked[key]]);
  return {
    base,
    keywords,
    locale: joinTag(base, Object.fromEntries(reported)),
    tag: joinTag(base, keywords),
  };
}

export function choice(options, name, allowed, fallback) {
  const value = options?.[name];
  if (value === undefined) return fallback;
  if (allowed.includes(`${value}`)) return `${value}`;
  throw new RangeError(
    `Value ${value} out of range for the option ${name}. Use one of ${allowed.join(", ")}.`,
  );
}

export function count(options, name, min, max, fallback) {
  const value = options?.[name];
  if (value === undefined) return fallback;
  if (Number(value) >= min && Number(value) <= max) return Math.floor(value);
  throw new RangeError(`${name} value is out of range.`);
}

export const withoutUndefined = (object) =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined));

/** Turns the host's pieces into parts. `typeOf` takes the names of ICU's fields, and the text. */
export function partsOf(pieces, typeOf, isRange = false) {
  const parts = [];
  for (const [value, ...fields] of pieces) {
    const source = fields.includes("span 0")
      ? "startRange"
      : fields.includes("span 1")
        ? "endRange"
        : "shared";
    const part = { type: typeOf(fields, value) ?? "literal", value, ...(isRange && { source }) };
    const last = parts.at(-1);
    if (last?.type === "literal" && part.type === "literal" && last.source === part.source)
      last.value += value;
    else parts.push(part);
  }
  return parts;
}
