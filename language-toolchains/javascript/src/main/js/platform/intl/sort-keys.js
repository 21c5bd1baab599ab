// Strings whose code-unit order is the en-US order of the texts that they stand for.
//
// A key has up to three levels, so that accents count only between texts with the same letters, and
// case only between those with the same accents too. Punctuation sorts before symbols, then come
// digits and Latin letters. Other scripts follow, in the order of their code points.

const PUNCTUATION = "\t\n\v\f\r _‗-‐‒–—―,;:!¡?¿.·'‘’‚‛‹›\"“”„‟«»()[]{}‖§¶@*/⁄\\&#%‰†‡•‣‧";
const SYMBOLS = "`´˜^¯¨¸°©®←→↔↑↓+±÷×<=>¬|¦~−";
const CURRENCY_SIGNS = "¤¢$£¥₩₪₫€₱₹₽₿";
const ACCENTS =
  "\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0338\u0327\u0328\u0304" +
  "\u0335\u036a\u0309\u030f\u0311\u031b\u0323\u0326";

/** Letters that Unicode does not decompose, written as the letters and accents that they sort as. */
const SPELLINGS = {
  æ: "a\u036ae",
  ð: "d\u036a",
  đ: "d\u0335",
  ħ: "h\u0335",
  ł: "l\u0335",
  ø: "o\u0338",
  œ: "o\u036ae",
  ß: "s\u036as",
  ς: "σ",
};
/** Letters of their own that come straight after another. */
const FOLLOWERS = { ı: "i", ŋ: "n", ĸ: "q", ŧ: "t" };

const LEVEL_SEPARATOR = "\0";
const NO_ACCENT = "\x01";
const PUNCTUATION_GROUP = "\x01";
const SYMBOL_GROUP = "\x02";
const CURRENCY_GROUP = "\x03";
const NUMBER_GROUP = "0";

const IGNORED = /[\p{Cc}\p{Cf}\p{Variation_Selector}]/u;
const MARK = /[\u0300-\u036f]/;
const LETTER_OR_NUMBER = /[\p{L}\p{N}\p{M}]/u;
const WITH_WHOLE_NUMBERS = /\d+|./gsu;

/** The weights of every character met so far. */
const weightsByCharacter = new Map();

export function sortKey(text, { sensitivity, numeric, caseFirst, ignorePunctuation }) {
  let letters = "";
  let accents = "";
  let cases = "";
  for (const unit of numeric ? (text.match(WITH_WHOLE_NUMBERS) ?? []) : text) {
    const isNumber = numeric && unit[0] >= "0" && unit[0] <= "9";
    const weights = isNumber ? weighNumber(unit) : (weightsByCharacter.get(unit) ?? learn(unit));
    if (ignorePunctuation && weights.letters[0] === PUNCTUATION_GROUP) continue;
    letters += weights.letters;
    accents += weights.accents;
    cases += weights.cases;
  }
  if (caseFirst === "upper") cases = cases.replace(/./g, (weight) => (weight ^ 2).toString());
  if (sensitivity === "base") return letters;
  if (sensitivity === "accent") return [letters, accents].join(LEVEL_SEPARATOR);
  if (sensitivity === "variant") return [letters, accents, cases].join(LEVEL_SEPARATOR);
  return [letters, cases.replace(/./g, (weight) => (weight & 2).toString())].join(LEVEL_SEPARATOR);
}

// A longer number is a larger one, so its length goes first.
function weighNumber(digits) {
  const significant = digits.replace(/^0+/, "");
  const letters = NUMBER_GROUP + String.fromCharCode(significant.length + 1) + significant;
  return { letters, accents: NO_ACCENT, cases: "0" };
}

function learn(character) {
  const weights = { letters: "", accents: "", cases: "" };
  const decomposed = character.normalize(SYMBOLS.includes(character) ? "NFD" : "NFKD");
  // Ligatures, superscripts and the like come just after the plain letters of their case.
  const isVariant = decomposed !== character.normalize("NFD");
  for (const original of decomposed) {
    const lower = original.toLowerCase();
    const caseWeight = (lower === original ? 0 : 2) + (isVariant ? 1 : 0);
    for (const part of SPELLINGS[lower] ?? lower) {
      if (MARK.test(part)) {
        weights.accents += rankIn(ACCENTS, part);
      } else if (PUNCTUATION.includes(part) || !IGNORED.test(part)) {
        weights.letters += letterWeight(part);
        weights.accents += NO_ACCENT;
        weights.cases += caseWeight;
      }
    }
  }
  weightsByCharacter.set(character, weights);
  return weights;
}

function letterWeight(character) {
  if (FOLLOWERS[character]) return `${FOLLOWERS[character]}\uffff`;
  if (LETTER_OR_NUMBER.test(character)) return character;
  if (/[\p{P}\s]/u.test(character)) return PUNCTUATION_GROUP + rankIn(PUNCTUATION, character);
  if (/\p{Sc}/u.test(character)) return CURRENCY_GROUP + rankIn(CURRENCY_SIGNS, character);
  return SYMBOL_GROUP + rankIn(SYMBOLS, character);
}

/** A character's place in a list. One that is not listed comes after all that are. */
function rankIn(order, character) {
  const index = order.indexOf(character);
  return index < 0 ? character : String.fromCharCode(index + 2);
}
