// `RegExp.$1` and its kin, which the interpreter lacks.

import { lastMatch } from "../host.js";

const group = (number) => (match) =>
  match[0].slice(match[2 * number + 1] ?? 0, match[2 * number + 2] ?? 0);

const READERS = [
  [["input", "$_"], ([text]) => text],
  [["lastMatch", "$&"], group(0)],
  [["lastParen", "$+"], (match) => (match.length > 3 ? group((match.length - 3) / 2)(match) : "")],
  [["leftContext", "$`"], ([text, start]) => text.slice(0, start)],
  [["rightContext", "$'"], ([text, , end]) => text.slice(end)],
  ...Array.from("123456789", (digit) => [[`$${digit}`], group(Number(digit))]),
];

export function installLastMatch() {
  for (const [names, read] of READERS) {
    const get = () => read(lastMatch() ?? ["", 0, 0]);
    for (const name of names) Object.defineProperty(RegExp, name, { get, configurable: true });
  }
}
