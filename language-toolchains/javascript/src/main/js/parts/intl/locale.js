import { askIcu } from "../../services.js";
import { joinTag, lookUp, splitTag } from "./options.js";

const BASE =
  /^(?<language>[a-z]+)(?:-(?<script>[A-Z][a-z]{3}))?(?:-(?<region>[A-Z]{2}|\d{3}))?(?<variants>.*)/;
const KEYWORDS = {
  calendar: "ca",
  caseFirst: "kf",
  collation: "co",
  hourCycle: "hc",
  numberingSystem: "nu",
  numeric: "kn",
};

export class Locale {
  #tag;

  static {
    const define = (name, read) =>
      Object.defineProperty(Locale.prototype, name, {
        configurable: true,
        get() {
          return read(splitTag(this.#tag), this);
        },
      });
    for (const name of ["language", "script", "region"])
      define(name, ({ base }) => BASE.exec(base).groups[name]);
    for (const [name, key] of Object.entries(KEYWORDS))
      define(name, ({ keywords }) =>
        name === "numeric" ? keywords[key] === "true" : keywords[key],
      );
    define("baseName", ({ base }) => base);
    define("textInfo", (_, locale) => locale.getTextInfo());
    define("weekInfo", (_, locale) => locale.getWeekInfo());
  }

  constructor(tag, options = {}) {
    const { base, keywords } = splitTag(lookUp("canonicalTag", `${tag}`));
    const own = BASE.exec(base).groups;
    const subtags = ["language", "script", "region"].map((name) => options[name] ?? own[name]);
    for (const [name, key] of Object.entries(KEYWORDS))
      keywords[key] = options[name] ?? keywords[key];
    this.#tag = lookUp(
      "canonicalTag",
      joinTag(subtags.filter(Boolean).join("-") + own.variants, keywords),
    );
  }

  maximize() {
    return new Locale(askIcu("likelyTag", this.#tag, true));
  }

  minimize() {
    return new Locale(askIcu("likelyTag", this.#tag, false));
  }

  getTextInfo() {
    return { direction: askIcu("localeFacts", this.#tag).direction };
  }

  getWeekInfo() {
    const { firstDay, weekend, minimalDays } = askIcu("localeFacts", this.#tag).weekInfo;
    return { firstDay, weekend, minimalDays };
  }

  toString() {
    return this.#tag;
  }
}
