import { checkSortingLocale, choiceOption, LOCALE } from "./options.js";
import { sortKey } from "./sort-keys.js";

const SENSITIVITIES = ["base", "accent", "case", "variant"];

// A sort compares each string many times, so keys are kept, up to this many characters in all.
const MOST_CACHED_CHARACTERS = 4_000_000;
const CHARACTERS_PER_ENTRY = 32;

export class Collator {
  #settings;
  #keys = new Map();
  #cachedCharacters = 0;

  constructor(locales, givenOptions) {
    checkSortingLocale(locales);
    const options = givenOptions ?? {};
    this.#settings = {
      locale: LOCALE,
      usage: choiceOption(options, "usage", ["sort", "search"], "sort"),
      sensitivity: choiceOption(options, "sensitivity", SENSITIVITIES, "variant"),
      ignorePunctuation: Boolean(options.ignorePunctuation),
      collation: choiceOption(options, "collation", ["default"], "default"),
      numeric: Boolean(options.numeric),
      caseFirst: choiceOption(options, "caseFirst", ["upper", "lower", "false"], "false"),
    };
  }

  get compare() {
    const keys = this.#keys;
    return (first, second) => {
      const left = keys.get(first) ?? this.#newKey(`${first}`);
      const right = keys.get(second) ?? this.#newKey(`${second}`);
      if (left < right) return -1;
      return left === right ? 0 : 1;
    };
  }

  resolvedOptions() {
    return { ...this.#settings };
  }

  #newKey(text) {
    const key = sortKey(text, this.#settings);
    if (this.#cachedCharacters > MOST_CACHED_CHARACTERS) {
      this.#keys.clear();
      this.#cachedCharacters = 0;
    }
    this.#cachedCharacters += key.length + CHARACTERS_PER_ENTRY;
    this.#keys.set(text, key);
    return key;
  }
}
