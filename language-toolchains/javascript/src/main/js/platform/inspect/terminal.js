// Colours and column widths.

const ESCAPE = "\u001b";
const ESCAPE_SEQUENCE = new RegExp(`${ESCAPE}\\[[0-9;?]*[A-Za-z]`, "g");
const BEYOND_ASCII = /[^ -~]/;
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cc}\p{Cf}]/u;
const DOUBLE_WIDTH =
  /[\p{Emoji_Presentation}\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]/u;

/** The codes that switch each style on and off. */
const STYLES = {
  bigint: [33, 39],
  boolean: [33, 39],
  date: [35, 39],
  null: [1, 22],
  number: [33, 39],
  regexp: [31, 39],
  special: [36, 39],
  string: [32, 39],
  symbol: [32, 39],
  undefined: [90, 39],
};

export const paintPlain = (text) => text;

export function paintWithColor(text, style) {
  const codes = STYLES[style];
  return codes ? `${ESCAPE}[${codes[0]}m${text}${ESCAPE}[${codes[1]}m` : text;
}

export function stripEscapes(text) {
  return text.includes(ESCAPE) ? text.replace(ESCAPE_SEQUENCE, "") : text;
}

/** How many columns of a terminal the text fills. */
export function displayWidth(text) {
  if (!BEYOND_ASCII.test(text)) return text.length;
  let width = 0;
  for (const character of stripEscapes(text).normalize("NFC")) {
    if (!ZERO_WIDTH.test(character)) width += DOUBLE_WIDTH.test(character) ? 2 : 1;
  }
  return width;
}
