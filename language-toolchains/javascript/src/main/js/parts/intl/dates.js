import { askIcu } from "../../services.js";
import {
  componentsOf,
  HOUR_LETTERS,
  hourCycleOf,
  patternFor,
  readComponents,
} from "./date-patterns.js";
import { textOfNumber } from "./digits.js";
import { typeOfNumberPart } from "./numbers.js";
import { choice, joinTag, lookUp, partsOf, resolveLocale, withoutUndefined } from "./options.js";

const UTC_ALIAS = /^(?:Etc\/)?(?:UTC|GMT)$/;
const RELATIVE_UNITS = ["year", "quarter", "month", "week", "day", "hour", "minute", "second"];

/** The type of part for each of ICU's fields. */
const FIELDS = {
  era: "era",
  year: "year",
  month: "month",
  "day of month": "day",
  "day of week": "weekday",
  "local day of week": "weekday",
  "am/pm": "dayPeriod",
  "am/pm/midnight/noon": "dayPeriod",
  "flexible day period": "dayPeriod",
  hour: "hour",
  "hour 1": "hour",
  "hour of day": "hour",
  "hour of day 1": "hour",
  minute: "minute",
  second: "second",
  millisecond: "fractionalSecond",
  "time zone": "timeZoneName",
  "related year": "relatedYear",
};

const typeOfDatePart = (fields) => fields.map((field) => FIELDS[field]).find(Boolean);

function timeOf(date) {
  const time = Math.trunc(date);
  if (!(Math.abs(time) <= 8.64e15)) throw new RangeError("Invalid time value");
  return time;
}

export const localZoneVariable = () => `${process.env.TZ ?? ""}`;

export class DateTimeFormat {
  #locale;
  #wanted;
  #settings;
  #format;

  /** The last two are for Date's own methods. See `readComponents`. */
  constructor(locales, options, needed = "date time", usual = "date") {
    const { calendar, numberingSystem, hour12, timeZone } = options ?? {};
    const asked = choice(options, "hourCycle", Object.keys(HOUR_LETTERS));
    const { base, keywords, locale } = resolveLocale(locales, {
      ca: calendar,
      nu: numberingSystem,
      hc: hour12 === undefined ? asked : hour12 ? "h12" : "h23",
    });
    const tag = joinTag(base, { ...keywords, hc: undefined });
    const zone =
      timeZone === undefined
        ? lookUp("zoneOfVariable", localZoneVariable())
        : lookUp("zoneOfName", `${timeZone}`);
    this.#locale = locale;
    this.#wanted = readComponents(options, needed, usual);
    this.#settings = [
      tag,
      patternFor(tag, this.#wanted, keywords.hc),
      zone.replace(UTC_ALIAS, "UTC"),
    ];
  }

  get format() {
    this.#format ??= (date = Date.now()) => askIcu("date", ...this.#settings, timeOf(date));
    return this.#format;
  }

  formatToParts(date = Date.now()) {
    return partsOf(askIcu("date", ...this.#settings, timeOf(date), true), typeOfDatePart);
  }

  formatRange(start, end) {
    return askIcu("dateRange", ...this.#settings, timeOf(start), timeOf(end));
  }

  formatRangeToParts(start, end) {
    return partsOf(
      askIcu("dateRange", ...this.#settings, timeOf(start), timeOf(end), true),
      typeOfDatePart,
      true,
    );
  }

  resolvedOptions() {
    const [tag, pattern, timeZone] = this.#settings;
    const { calendar, numberingSystem } = lookUp("localeFacts", tag);
    const hourCycle = hourCycleOf(pattern);
    const components = "dateStyle" in this.#wanted ? this.#wanted : componentsOf(pattern);
    return withoutUndefined({
      locale: this.#locale,
      calendar,
      numberingSystem,
      timeZone,
      hourCycle,
      hour12: hourCycle && hourCycle < "h2",
      ...components,
    });
  }
}

export class RelativeTimeFormat {
  #tag;
  #resolved;

  constructor(locales, options) {
    const { locale, tag } = resolveLocale(locales, { nu: options?.numberingSystem });
    this.#tag = tag;
    this.#resolved = {
      locale,
      style: choice(options, "style", ["long", "short", "narrow"], "long"),
      numeric: choice(options, "numeric", ["always", "auto"], "always"),
    };
  }

  format(value, unit) {
    return this.#ask(value, unit, false);
  }

  formatToParts(value, unit) {
    const parts = partsOf(this.#ask(value, unit, true), typeOfNumberPart);
    return parts.map((part) =>
      part.type === "literal" ? part : { ...part, unit: unit.replace(/s$/, "") },
    );
  }

  resolvedOptions() {
    return { ...this.#resolved, numberingSystem: lookUp("localeFacts", this.#tag).numberingSystem };
  }

  #ask(value, unit, wantsParts) {
    const singular = `${unit}`.replace(/s$/, "");
    if (!RELATIVE_UNITS.includes(singular))
      throw new RangeError(`Invalid unit argument for format() '${unit}'`);
    if (!Number.isFinite(Number(value))) throw new RangeError("Value need to be finite number");
    const { style, numeric } = this.#resolved;
    return askIcu(
      "relativeTime",
      this.#tag,
      style.toUpperCase(),
      textOfNumber(Number(value)),
      singular.toUpperCase(),
      numeric === "always",
      wantsParts,
    );
  }
}
