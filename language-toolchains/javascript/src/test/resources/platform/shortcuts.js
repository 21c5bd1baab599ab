const dates = [
  "0000-01-01T00:00:00.000Z",
  "0099-10-09T01:02:03.004Z",
  "1969-12-31T23:59:59.999Z",
  "2024-02-29T10:20:30.050Z",
  "9999-12-31T23:59:59.999Z",
  "+010000-01-01T00:00:00.000Z",
  "-000001-12-31T00:00:00.000Z",
];
for (const date of dates) console.log(new Date(date).toISOString());

for (const text of ["", "abcabd", "a€bc€d"]) {
  for (const word of ["", "ab", "abd", "€d", "d", "abcabde"]) {
    const places = [-1, 1, 5, 6, 9];
    const found = places.map((from) => `${text.indexOf(word, from)}:${text.includes(word, from)}`);
    console.log(`${text}/${word}`, ...found, text.lastIndexOf(word), text.endsWith(word));
  }
}
