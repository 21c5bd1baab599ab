import { choiceOption, integerOption, refuseOptions, withoutUndefined } from "./options.js";

const NUMBERS = ["numeric", "2-digit"];
const NAMES = ["long", "short", "narrow"];
const STYLES = ["full", "long", "medium", "short"];
const ZONE_NAMES = ["short", "long", "shortOffset", "longOffset"];

const DEFAULT_DATE = { year: "numeric", month: "numeric", day: "numeric" };
const DEFAULT_TIME = { hour: "numeric", minute: "2-digit", second: "2-digit" };
const DATE_STYLES = {
  full: { ...DEFAULT_DATE, month: "long", weekday: "long" },
  long: { ...DEFAULT_DATE, month: "long" },
  medium: { ...DEFAULT_DATE, month: "short" },
  short: { ...DEFAULT_DATE, year: "2-digit" },
};
const TIME_STYLES = {
  full: { ...DEFAULT_TIME, timeZoneName: "long" },
  long: { ...DEFAULT_TIME, timeZoneName: "short" },
  medium: DEFAULT_TIME,
  short: { hour: "numeric", minute: "2-digit" },
};

/**
 * The fields to print, each with its width. `method` tells whether the caller is a `toLocale...`
 * method for the date, the time or both; it is undefined for `Intl.DateTimeFormat` itself.
 */
export function resolveFields(options, method) {
  refuseOptions(options, ["era", "dayPeriod"], "Leave it out.");
  const date = withoutUndefined({
    weekday: choiceOption(options, "weekday", NAMES),
    year: choiceOption(options, "year", NUMBERS),
    month: choiceOption(options, "month", [...NUMBERS, ...NAMES]),
    day: choiceOption(options, "day", NUMBERS),
  });
  const time = withoutUndefined({
    hour: choiceOption(options, "hour", NUMBERS),
    minute: choiceOption(options, "minute", NUMBERS),
    second: choiceOption(options, "second", NUMBERS),
    fractionalSecondDigits: integerOption(options, "fractionalSecondDigits", 1, 3),
  });
  const zone = withoutUndefined({
    timeZoneName: choiceOption(options, "timeZoneName", ZONE_NAMES),
  });
  const fields = { ...date, ...time, ...zone };
  if (options.dateStyle !== undefined || options.timeStyle !== undefined) {
    return resolveStyles(options, Object.keys(fields), method);
  }

  const hasDate = Object.keys(date).length > 0 && method?.date !== false;
  const hasTime = Object.keys(time).length > 0 && method?.time !== false;
  if (hasDate || hasTime) return fields;
  return {
    ...(method?.date === false ? date : DEFAULT_DATE),
    ...(method?.time ? DEFAULT_TIME : time),
    ...zone,
  };
}

function resolveStyles(options, [otherField], method) {
  const dateStyle = choiceOption(options, "dateStyle", STYLES);
  const timeStyle = choiceOption(options, "timeStyle", STYLES);
  if (otherField) throw new TypeError(`${otherField} cannot be used with dateStyle or timeStyle`);
  if (dateStyle && method?.date === false) throw new TypeError("Invalid option : dateStyle");
  if (timeStyle && method?.time === false) throw new TypeError("Invalid option : timeStyle");
  return { ...DATE_STYLES[dateStyle], ...TIME_STYLES[timeStyle] };
}

export function resolveHourCycle(options) {
  const hourCycle = choiceOption(options, "hourCycle", ["h11", "h12", "h23", "h24"], "h12");
  if (options.hour12 === undefined) return hourCycle;
  return options.hour12 ? "h12" : "h23";
}
