import { absentFunctions } from "../absent.js";
import { defineHidden } from "../properties.js";
import { resolveFields, resolveHourCycle } from "./date-options.js";
import { isNumeric, patternFor } from "./date-patterns.js";
import { checkFormattingLocale, choiceOption, LOCALE, withoutUndefined } from "./options.js";
import { offsetOf, resolveZone, zoneNamer } from "./time-zones.js";

const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
const MONTHS = [
  ...["January", "February", "March", "April", "May", "June"],
  ...["July", "August", "September", "October", "November", "December"],
];
const NAME_LENGTHS = { long: undefined, short: 3, narrow: 1 };
const HOUR_CYCLES = {
  h11: (hour) => hour % 12,
  h12: (hour) => hour % 12 || 12,
  h23: (hour) => hour,
  h24: (hour) => hour || 24,
};

const asName = (name, width) => name.slice(0, NAME_LENGTHS[width]);
const asNumber = (number, width) =>
  width === "2-digit" ? `${number % 100}`.padStart(2, "0") : `${number}`;

/** Each field's text, from a Date whose UTC fields show the zone's wall clock. */
const FIELD_TEXT = {
  weekday: (clock, { weekday }) => asName(WEEKDAYS[clock.getUTCDay()], weekday),
  year(clock, { year }) {
    const number = clock.getUTCFullYear();
    return asNumber(number > 0 ? number : 1 - number, year);
  },
  month(clock, { month }) {
    const index = clock.getUTCMonth();
    return isNumeric(month) ? asNumber(index + 1, month) : asName(MONTHS[index], month);
  },
  day: (clock, { day }) => asNumber(clock.getUTCDate(), day),
  hour: (clock, { hour, hourCycle }) => asNumber(HOUR_CYCLES[hourCycle](clock.getUTCHours()), hour),
  minute: (clock, { minute }) => asNumber(clock.getUTCMinutes(), minute),
  second: (clock, { second }) => asNumber(clock.getUTCSeconds(), second),
  fractionalSecond: (clock, { fractionalSecondDigits }) =>
    `${clock.getUTCMilliseconds()}`.padStart(3, "0").slice(0, fractionalSecondDigits),
  dayPeriod: (clock) => (clock.getUTCHours() < 12 ? "AM" : "PM"),
};

export class DateTimeFormat {
  #settings;
  #pattern;
  #zoneName;

  /** `method` is for the `toLocale...` methods of dates: see `resolveFields`. */
  constructor(locales, givenOptions, method = undefined) {
    checkFormattingLocale(locales);
    const options = givenOptions ?? {};
    const fields = resolveFields(options, method);
    const hourCycle = fields.hour && resolveHourCycle(options);
    const hour12 = hourCycle && (hourCycle === "h11" || hourCycle === "h12");
    // On a clock face, minutes, seconds and the hours of a 24-hour day always have two digits.
    if (hour12 === false) fields.hour = "2-digit";
    if (fields.minute && (fields.hour || fields.second)) fields.minute = "2-digit";
    if (fields.minute && fields.second) fields.second = "2-digit";
    this.#settings = {
      locale: LOCALE,
      calendar: choiceOption(options, "calendar", ["gregory"], "gregory"),
      numberingSystem: choiceOption(options, "numberingSystem", ["latn"], "latn"),
      timeZone: resolveZone(options.timeZone),
      hourCycle,
      hour12,
      ...fields,
    };
    this.#pattern = patternFor(fields, hour12);
    this.#zoneName = fields.timeZoneName && zoneNamer(this.#settings.timeZone, fields.timeZoneName);
  }

  get format() {
    return (date) => this.#fillPattern(date).join("");
  }

  formatToParts(date) {
    return this.#fillPattern(date)
      .map((value, index) => ({ type: index % 2 ? this.#pattern[index] : "literal", value }))
      .filter(({ value }) => value !== "");
  }

  resolvedOptions() {
    return withoutUndefined(this.#settings);
  }

  #fillPattern(date = Date.now()) {
    const time = new Date(Number(date)).getTime();
    if (Number.isNaN(time)) throw new RangeError("Invalid time value");
    const offset = offsetOf(this.#settings.timeZone, time);
    const clock = new Date(time + offset * 1000);
    const pieces = this.#pattern.slice();
    for (let index = 1; index < pieces.length; index += 2) {
      const field = pieces[index];
      pieces[index] =
        field === "timeZoneName"
          ? this.#zoneName(offset)
          : FIELD_TEXT[field](clock, this.#settings);
    }
    return pieces;
  }
}

defineHidden(
  DateTimeFormat.prototype,
  absentFunctions("Intl.DateTimeFormat", ["formatRange", "formatRangeToParts"], "Format each end."),
);
