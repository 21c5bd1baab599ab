const sorted = (words, options) =>
  words.split(" ").sort(new Intl.Collator("en", options).compare).join(" ");

const names = [
  "Zoë",
  "adam",
  "Émile",
  "Adam",
  "eve",
  "Łukasz",
  "Øystein",
  "de Vries",
  "Dean",
  "_x",
  "9",
];
console.log(names.sort((a, b) => a.localeCompare(b)).join(", "));
console.log(sorted("côté cote côte coté Cote strasse straße strasze"));
console.log(sorted("file10 file2 File1 file02b", { numeric: true }));
console.log(sorted("a B A b", { caseFirst: "upper" }));
console.log(sorted("co-op coo cop", { ignorePunctuation: true }));

for (const sensitivity of ["base", "accent", "case", "variant"]) {
  const order = (other) => "a".localeCompare(other, undefined, { sensitivity });
  console.log(sensitivity, order("á"), order("A"), order("b"));
}
console.log("é".localeCompare("e\u0301"));
