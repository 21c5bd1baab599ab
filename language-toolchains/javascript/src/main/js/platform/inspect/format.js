// Node's `util.format`, which is also how `console` joins its arguments.

import { inspect } from "./index.js";
import { formatNumber } from "./primitives.js";

const SPECIFIER = /%[%cdfijoOs]/g;

const numeric = (convert) => (value) => {
  if (typeof value === "bigint") return `${value}n`;
  return typeof value === "symbol" ? "NaN" : formatNumber(convert(value));
};

const CONVERSIONS = {
  "%c": () => "",
  "%d": numeric(Number),
  "%f": (value) => formatNumber(typeof value === "symbol" ? NaN : Number.parseFloat(value)),
  "%i": numeric(Number.parseInt),
  "%j": toJson,
  "%o": (value, options) => inspect(value, { ...options, showHidden: true, depth: 4 }),
  "%O": inspect,
  "%s": toText,
};

export const format = (...values) => formatList(values);

export const formatWithOptions = (options, ...values) => formatList(values, options);

export function formatList(values, options) {
  const first = values[0];
  let next = 1;
  let text;
  if (typeof first !== "string") {
    text = values.length === 0 ? "" : show(first, options);
  } else if (values.length > 1 && first.includes("%")) {
    text = first.replace(SPECIFIER, (specifier) => {
      if (specifier === "%%") return "%";
      return next < values.length ? CONVERSIONS[specifier](values[next++], options) : specifier;
    });
  } else {
    text = first;
  }
  for (; next < values.length; next++) text += ` ${show(values[next], options)}`;
  return text;
}

// Most arguments are strings and numbers, which need no inspector.
function show(value, options) {
  if (typeof value === "string") return value;
  if (options === undefined) {
    if (typeof value === "number") return formatNumber(value);
    if (typeof value === "boolean") return `${value}`;
  }
  return inspect(value, options);
}

function toText(value, options) {
  if (typeof value === "string" || typeof value === "function" || hasOwnWording(value)) {
    return String(value);
  }
  return inspect(value, { ...options, depth: 0, colors: false });
}

/** Whether an object converts to a string by a method that is not the interpreter's. */
function hasOwnWording(value) {
  if (typeof value !== "object" || value === null) return false;
  return [value.toString, value[Symbol.toPrimitive]].some(
    (method) => typeof method === "function" && !String(method).includes("[native code]"),
  );
}

function toJson(value) {
  try {
    return JSON.stringify(value);
  } catch (error) {
    if (error instanceof TypeError && error.message.includes("circular")) return "[Circular]";
    throw error;
  }
}
