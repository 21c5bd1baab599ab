const IDENTIFIER = /^[A-Za-z_]\w*$/;
const NEEDS_CARE = /[^ -&(-[\]-~]/;
const ESCAPED = /[\\\p{Cc}\p{Cs}]/gu;
const SHORT_ESCAPES = {
  "\b": "\\b",
  "\t": "\\t",
  "\n": "\\n",
  "\f": "\\f",
  "\r": "\\r",
  "\\": "\\\\",
};
const SHORTEST_SPLIT_STRING = 17;

export function formatPrimitive(value, printer) {
  const type = typeof value;
  if (type === "string") return formatString(value, printer);
  if (type !== "number" && type !== "bigint") {
    return printer.paint(String(value), value === null ? "null" : type);
  }
  const digits = printer.settings.numericSeparator ? separateDigits(value) : formatNumber(value);
  return printer.paint(type === "bigint" ? `${digits}n` : digits, type);
}

export function formatNumber(number) {
  return number === 0 && 1 / number < 0 ? "-0" : `${number}`;
}

export function formatKey(key, enumerable, printer) {
  if (typeof key === "symbol") {
    const name = printer.paint(key.toString(), "symbol");
    return enumerable ? name : `[${name}]`;
  }
  if (!enumerable) return `[${key}]`;
  if (key === "__proto__") return "['__proto__']";
  return IDENTIFIER.test(key) ? key : printer.paint(quote(key), "string");
}

/** A count with its noun, such as "1 more item" or "2 more items". */
export function countOf(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function formatString(whole, printer) {
  const { breakLength, compact, maxStringLength } = printer.settings;
  const cut = whole.length - maxStringLength;
  const text = cut > 0 ? whole.slice(0, maxStringLength) : whole;
  const rest = cut > 0 ? `... ${countOf(cut, "more character")}` : "";
  const splits =
    text.length >= SHORTEST_SPLIT_STRING &&
    compact !== true &&
    text.length > breakLength - printer.indentation - 4;
  if (!splits) return printer.paint(quote(text), "string") + rest;
  const lines = text.split(/(?<=\n)/).map((line) => printer.paint(quote(line), "string"));
  return lines.join(printer.indent(" +\n  ")) + rest;
}

/** Quotes with the first kind of mark that the text does not contain. */
function quote(text) {
  if (!NEEDS_CARE.test(text)) return `'${text}'`;
  const escaped = text.replace(ESCAPED, escapeCharacter);
  if (!text.includes("'")) return `'${escaped}'`;
  if (!text.includes('"')) return `"${escaped}"`;
  if (!/`|\$\{/.test(text)) return `\`${escaped}\``;
  return `'${escaped.replaceAll("'", "\\'")}'`;
}

function escapeCharacter(character) {
  const hex = character.charCodeAt(0).toString(16);
  if (hex.length > 2) return `\\u${hex}`;
  return SHORT_ESCAPES[character] ?? `\\x${hex.toUpperCase().padStart(2, "0")}`;
}

function separateDigits(number) {
  const text = formatNumber(number);
  if (text.includes("e")) return text;
  const [whole, fraction] = text.split(".");
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, "_");
  return fraction ? `${grouped}.${fraction.replace(/\d{3}(?=\d)/g, "$&_")}` : grouped;
}
