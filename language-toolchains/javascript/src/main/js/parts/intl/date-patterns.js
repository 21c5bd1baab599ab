// Between DateTimeFormat's options and ICU's patterns.

import { choice, count, lookUp } from "./options.js";

const DIGITS = (letter) => ({ numeric: letter, "2-digit": letter.repeat(2) });
const WORDS = (letter) => ({
  short: letter.repeat(3),
  long: letter.repeat(4),
  narrow: letter.repeat(5),
});

/** Each option's values, with their letters in a skeleton. */
const COMPONENTS = {
  weekday: WORDS("E"),
  era: WORDS("G"),
  year: DIGITS("y"),
  month: { ...DIGITS("M"), ...WORDS("M") },
  day: DIGITS("d"),
  dayPeriod: { ...WORDS("B"), short: "B" },
  hour: DIGITS("j"),
  minute: DIGITS("m"),
  second: DIGITS("s"),
  timeZoneName: {
    short: "z",
    long: "zzzz",
    shortOffset: "O",
    longOffset: "OOOO",
    shortGeneric: "v",
    longGeneric: "vvvv",
  },
};
const DATE_PARTS = ["weekday", "year", "month", "day"];
const TIME_PARTS = ["dayPeriod", "hour", "minute", "second", "fractionalSecondDigits"];
const STYLES = ["full", "long", "medium", "short"];
const QUOTED_OR_FIELD = /'[^']*'|([A-Za-z])\1*/g;

export const HOUR_LETTERS = { h11: "K", h12: "h", h23: "H", h24: "k" };

const fieldsOf = (pattern) =>
  pattern.match(QUOTED_OR_FIELD)?.filter((field) => field[0] !== "'") ?? [];

export function hourCycleOf(pattern) {
  const letters = fieldsOf(pattern).map((field) => field[0]);
  return Object.keys(HOUR_LETTERS).find((cycle) => letters.includes(HOUR_LETTERS[cycle]));
}

/**
 * Reads which parts are wanted. `needed` says which of "date" and "time" a method shows something of,
 * and `usual` which it shows if the options name none.
 */
export function readComponents(options, needed, usual) {
  const entries = Object.entries(COMPONENTS).map(([name, values]) => [
    name,
    choice(options, name, Object.keys(values)),
  ]);
  const wanted = {
    ...Object.fromEntries(entries),
    fractionalSecondDigits: count(options, "fractionalSecondDigits", 1, 3),
  };
  const [dateStyle, timeStyle] = [
    choice(options, "dateStyle", STYLES),
    choice(options, "timeStyle", STYLES),
  ];
  if (dateStyle || timeStyle) {
    const clash = Object.keys(wanted).find((name) => wanted[name]);
    if (clash)
      throw new TypeError(
        `Can't set option ${clash} when ${dateStyle ? "dateStyle" : "timeStyle"} is used`,
      );
    if (!needed.includes("time") && timeStyle) throw new TypeError("Invalid option : timeStyle");
    if (!needed.includes("date") && dateStyle) throw new TypeError("Invalid option : dateStyle");
    return { dateStyle, timeStyle };
  }
  const telling = [
    ...(needed.includes("date") ? DATE_PARTS : []),
    ...(needed.includes("time") ? TIME_PARTS : []),
  ];
  if (telling.some((name) => wanted[name])) return wanted;
  const added = [
    ...(usual.includes("date") ? ["year", "month", "day"] : []),
    ...(usual.includes("time") ? ["hour", "minute", "second"] : []),
  ];
  return { ...wanted, ...Object.fromEntries(added.map((name) => [name, "numeric"])) };
}

export function patternFor(tag, wanted, hourCycle) {
  const letter = HOUR_LETTERS[hourCycle];
  const ofSkeleton = (skeleton) =>
    lookUp("patternOfSkeleton", tag, letter ? skeleton.replace(/[jhHkK]/g, letter) : skeleton);
  let pattern;
  if (wanted.dateStyle || wanted.timeStyle) {
    pattern = lookUp(
      "patternOfStyles",
      tag,
      STYLES.indexOf(wanted.dateStyle),
      STYLES.indexOf(wanted.timeStyle),
    );
    const own = hourCycleOf(pattern);
    if (letter && own && own < "h2" !== hourCycle < "h2")
      pattern = ofSkeleton(
        fieldsOf(pattern)
          .filter((field) => !/[abB]/.test(field))
          .join(""),
      );
  } else {
    pattern = ofSkeleton(
      Object.entries(COMPONENTS)
        .map(([name, values]) => values[wanted[name]] ?? "")
        .join("") + "S".repeat(wanted.fractionalSecondDigits ?? 0),
    );
  }
  // V8 too gives a plain space before "PM", since programs split at it.
  return pattern
    .replace(QUOTED_OR_FIELD, (field) =>
      letter && /^[hHkK]/.test(field) ? letter.repeat(field.length) : field,
    )
    .replaceAll("\u202f", " ");
}

/** The options that a pattern comes to. */
export function componentsOf(pattern) {
  const fields = fieldsOf(pattern).map((field) =>
    field
      .replace(/[hHkK]/g, "j")
      .replace(/L/g, "M")
      .replace(/[ce]/g, "E")
      .replace(/^([EG])\1?$/, "$1$1$1"),
  );
  const found = Object.entries(COMPONENTS).map(([name, values]) => [
    name,
    Object.keys(values).find((value) => fields.includes(values[value])),
  ]);
  return {
    ...Object.fromEntries(found),
    fractionalSecondDigits: fields.find((field) => field[0] === "S")?.length,
  };
}
