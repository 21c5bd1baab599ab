import { collate } from "../../host.js";
import { askIcu } from "../../services.js";
import { choice, joinTag, partsOf, resolveLocale } from "./options.js";

/** The host takes no longer a text at once. */
export const PIECE_CHARS = 16 * 1024;

const STRENGTHS = { base: "level1", accent: "level2", case: "level1", variant: "level3" };
const LIST_TYPES = { conjunction: "AND", disjunction: "OR", unit: "UNITS" };
const LIST_WIDTHS = { long: "WIDE", short: "SHORT", narrow: "NARROW" };
const CODES = {
  region: /^(?:[a-z]{2}|\d{3})$/i,
  script: /^[a-z]{4}$/i,
  currency: /^[a-z]{3}$/i,
  language: /^[a-z]{2,3}(?:-\w+)*$/i,
  calendar: /^[\w-]+$/,
};

export class Collator {
  #resolved;
  #compare;

  constructor(locales, options) {
    const numeric = options?.numeric === undefined ? undefined : `${Boolean(options.numeric)}`;
    const { base, keywords, locale } = resolveLocale(locales, {
      co: options?.collation,
      kf: choice(options, "caseFirst", ["upper", "lower", "false"]),
      kn: numeric,
    });
    const usage = choice(options, "usage", ["sort", "search"], "sort");
    const sensitivity = choice(options, "sensitivity", Object.keys(STRENGTHS), "variant");
    const ignorePunctuation = Boolean(options?.ignorePunctuation);
    this.#resolved = {
      locale,
      usage,
      sensitivity,
      ignorePunctuation,
      collation: keywords.co ?? "default",
      numeric: keywords.kn === "true",
      caseFirst: keywords.kf ?? "false",
    };
    const tag = joinTag(base, {
      ...keywords,
      co: usage === "search" ? usage : keywords.co,
      ks: STRENGTHS[sensitivity],
      kc: sensitivity === "case" ? "true" : undefined,
      ka: ignorePunctuation ? "shifted" : undefined,
    });
    askIcu("canonicalTag", tag);
    this.#compare = (first, second) =>
      compareBy(tag, `${first}`.normalize("NFD"), `${second}`.normalize("NFD"));
  }

  get compare() {
    return this.#compare;
  }

  resolvedOptions() {
    return { ...this.#resolved };
  }
}

/** The host reads only the start of a text, so long ones that are equal there go on in pieces. */
function compareBy(tag, first, second) {
  const step = 1000;
  if (first.length <= step && second.length <= step) return collate(tag, first, second);
  for (let at = 0; at < Math.max(first.length, second.length); at += step) {
    const order = collate(tag, first.slice(at, at + step), second.slice(at, at + step));
    if (order !== 0) return order;
  }
  return 0;
}

export class ListFormat {
  #resolved;

  constructor(locales, options) {
    this.#resolved = {
      locale: resolveLocale(locales).locale,
      type: choice(options, "type", Object.keys(LIST_TYPES), "conjunction"),
      style: choice(options, "style", Object.keys(LIST_WIDTHS), "long"),
    };
  }

  format(list) {
    return this.#ask(list, false);
  }

  formatToParts(list) {
    return partsOf(this.#ask(list, true), (fields) =>
      fields.includes("element") ? "element" : "literal",
    );
  }

  resolvedOptions() {
    return { ...this.#resolved };
  }

  #ask(list = [], wantsParts = false) {
    const { locale, type, style } = this.#resolved;
    const items = [...list];
    if (items.some((item) => typeof item !== "string"))
      throw new TypeError("Iterable yielded an item which is not a string");
    return askIcu("list", locale, LIST_TYPES[type], LIST_WIDTHS[style], items, wantsParts);
  }
}

export class DisplayNames {
  #resolved;

  constructor(locales, options) {
    const type = choice(options, "type", Object.keys(CODES));
    if (!type) throw new TypeError("The option type is required");
    this.#resolved = {
      locale: resolveLocale(locales).locale,
      style: choice(options, "style", Object.keys(LIST_WIDTHS), "long"),
      type,
      fallback: choice(options, "fallback", ["code", "none"], "code"),
      languageDisplay: choice(options, "languageDisplay", ["dialect", "standard"], "dialect"),
    };
  }

  of(given) {
    const { locale, style, type, fallback, languageDisplay } = this.#resolved;
    if (!CODES[type].test(given)) throw new RangeError("invalid_argument");
    const code = type === "region" || type === "currency" ? `${given}`.toUpperCase() : `${given}`;
    const name = askIcu(
      "displayName",
      locale,
      type,
      code,
      style === "long",
      languageDisplay === "dialect",
    );
    return name !== null && name !== code ? name : fallback === "code" ? code : undefined;
  }

  resolvedOptions() {
    return { ...this.#resolved };
  }
}

export class Segmenter {
  #resolved;

  constructor(locales, options) {
    this.#resolved = {
      locale: resolveLocale(locales).locale,
      granularity: choice(options, "granularity", ["grapheme", "word", "sentence"], "grapheme"),
    };
  }

  segment(text) {
    const segments = () => segmentsOf(`${text}`, this.#resolved);
    return {
      [Symbol.iterator]: segments,
      containing: (at = 0) =>
        segments().find(({ index, segment }) => index <= at && at < index + segment.length),
    };
  }

  resolvedOptions() {
    return { ...this.#resolved };
  }
}

function* segmentsOf(input, { locale, granularity }) {
  for (let index = 0; index < input.length; ) {
    const start = index;
    const ends = askIcu("boundaries", locale, granularity, input.slice(start, start + PIECE_CHARS));
    // The last segments of a piece may have been cut short.
    if (start + PIECE_CHARS < input.length) ends.length = Math.max(1, ends.length - 2);
    for (const end of ends) {
      const segment = input.slice(index, start + Math.abs(end));
      yield { segment, index, input, ...(granularity === "word" && { isWordLike: end < 0 }) };
      index += segment.length;
    }
  }
}
