// The order and punctuation of en-US dates and times. A pattern names each field in braces.

import { unavailable } from "../absent.js";

/** By the fields present: the pattern with a numeric month, and with a named one if it differs. */
const DATE_PATTERNS = {
  "weekday year month day": ["{weekday}, {month}/{day}/{year}", "{weekday}, {month} {day}, {year}"],
  "weekday month day": ["{weekday}, {month}/{day}", "{weekday}, {month} {day}"],
  "weekday day": ["{day} {weekday}"],
  weekday: ["{weekday}"],
  "year month day": ["{month}/{day}/{year}", "{month} {day}, {year}"],
  "year month": ["{month}/{year}", "{month} {year}"],
  year: ["{year}"],
  "month day": ["{month}/{day}", "{month} {day}"],
  month: ["{month}"],
  day: ["{day}"],
  "": [""],
};

const TIME_PATTERNS = {
  "hour minute second fractionalSecondDigits": "{hour}:{minute}:{second}.{fractionalSecond}",
  "hour minute second": "{hour}:{minute}:{second}",
  "hour minute": "{hour}:{minute}",
  hour: "{hour}",
  "minute second fractionalSecondDigits": "{minute}:{second}.{fractionalSecond}",
  "minute second": "{minute}:{second}",
  minute: "{minute}",
  "second fractionalSecondDigits": "{second}.{fractionalSecond}",
  second: "{second}",
  "": "",
};

function lookUp(patterns, names, fields) {
  const present = names.filter((name) => fields[name]);
  const pattern = patterns[present.join(" ")];
  if (pattern !== undefined) return pattern;
  const what = `A format with ${present.join(" and ")} but not the fields between them`;
  throw unavailable(what, "Add those fields, or format each one alone.", RangeError);
}

export const isNumeric = (width) => width === "numeric" || width === "2-digit";

/** The pattern in pieces: literal text at the even indexes, and field names at the odd ones. */
export function patternFor(fields, hasDayPeriod) {
  const dates = lookUp(DATE_PATTERNS, ["weekday", "year", "month", "day"], fields);
  const date = isNumeric(fields.month) ? dates[0] : dates.at(-1);
  const time = [
    lookUp(TIME_PATTERNS, ["hour", "minute", "second", "fractionalSecondDigits"], fields),
    hasDayPeriod && "{dayPeriod}",
    fields.timeZoneName && "{timeZoneName}",
  ]
    .filter(Boolean)
    .join(" ");
  const joint = date && time ? jointOf(date, fields, hasDayPeriod) : "";
  return `${date}${joint}${time}`.split(/[{}]/);
}

function jointOf(date, fields, hasDayPeriod) {
  const hasExtras = fields.timeZoneName || fields.fractionalSecondDigits;
  const isPlainClock = fields.hour && (fields.minute || hasDayPeriod) && !hasExtras;
  if (date === "{weekday}" && isPlainClock) return " ";
  return fields.month === "long" ? " at " : ", ";
}
