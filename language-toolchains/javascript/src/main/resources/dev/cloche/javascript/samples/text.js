// Strings and regular expressions.

const levels = ["INFO", "WARN", "error", "dépannage"];
let journal = "";
for (let i = 0; i < 300; i++) {
  const time = `${String(i % 24).padStart(2, "0")}:${10 + (i % 50)}`;
  journal += `${time} [${levels[i % 3]}] <${i * 37}@mail.example> said "it costs ${i / 4}"\n`;
}

const ENTRY = /^(?<time>\d{2}:\d\d) \[(\w+)\] <([^@\s]+)@(\S+?)> (?:said|wrote)\s+"(.*)"$/gm;
const TOKENS = [
  /^\s+/,
  /^[a-z_]\w*\b(?!:)/i,
  /^\d+(?:[.:]\d+)?(?=\D|$)/,
  /^(["'])[\s\S]*?\1/u,
  /^(?:<|>|\[|\]){1,2}|^./s,
];
const ESCAPES = { "<": "&lt;", ">": "&gt;", '"': "&quot;" };

let total = 0;
for (const [, , level, id, , words] of journal.matchAll(ENTRY)) {
  total += level.toLowerCase() === "warn" ? Number(id) : Number.parseFloat(words.slice(9));
}
for (const text of [journal.slice(0, 1200), `${levels[3]} ✓ ${journal.slice(-600)}`]) {
  for (let rest = text; rest; ) {
    const token = TOKENS.find((pattern) => pattern.test(rest)).exec(rest)[0];
    rest = rest.substring(token.length);
  }
}
const cells = journal
  .trim()
  .split("\n")
  .map((line) => line.split(" "));
const html = cells.map(([time, ...words]) => {
  const text = words.join(" ").replace(/[<>"]/g, (character) => ESCAPES[character]);
  total += Number.parseInt(time, 10) + text.charCodeAt(3) + text.indexOf("@");
  return text.startsWith("[I") || text.endsWith("5") ? text.toUpperCase() : text[0].repeat(2);
});
console.log(
  total,
  html
    .join("")
    .replaceAll("MAIL", "post")
    .replace(/(?<=\d)(@)/g, "$1 ")
    .split(/\s+/).length,
);
