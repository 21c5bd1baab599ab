// The harness supplies readText.
const [header, ...lines] = readText("sales.csv").trimEnd().split("\n");
const [region, units, price] = ["region", "units", "price"].map((name) =>
  header.split(",").indexOf(name),
);
const totals = new Map();
for (const line of lines) {
  const fields = line.split(",");
  const cents = Number(fields[units]) * Math.round(Number(fields[price]) * 100);
  totals.set(fields[region], (totals.get(fields[region]) ?? 0) + cents);
}
console.log(lines.length, [...totals].sort().join(" "));
