export const examples = {
  "Summarise orders": {
    language: "javascript",
    input:
      '{"orders": [{"region": "north", "total": 120}, {"region": "south", "total": 80}, {"region": "north", "total": 45}]}',
    code: `const totals = {};
for (const { region, total } of input.orders) {
  totals[region] = (totals[region] ?? 0) + total;
  console.log(region, total);
  await new Promise((resolve) => setTimeout(resolve, 300));
}
totals
`,
  },
  "Draw a chart": {
    language: "python",
    input: '{"sales": [12, 19, 15, 27, 33, 30, 41]}',
    code: `import statistics

sales = inputs["sales"]
bars = [
    f'<rect x="{15 + 60 * day}" y="{190 - 4 * sold}"'
    f' width="45" height="{4 * sold}" fill="seagreen"/>'
    for day, sold in enumerate(sales)
]
with open("sales.svg", "w") as chart:
    chart.write('<svg xmlns="http://www.w3.org/2000/svg"')
    chart.write(' width="435" height="200">')
    chart.write("".join(bars) + "</svg>")

print("Drew", len(bars), "bars")
{"mean": round(statistics.mean(sales), 1), "best": max(sales)}
`,
  },
  "An error, at its line": {
    language: "typescript",
    code: `interface User {
  name: string;
  address?: { city: string };
}
const user: User = { name: "someone" };
user.address!.city
`,
  },
  "Hit a limit": {
    language: "javascript",
    fuel: "50000000",
    code: `console.log("No catch can stop a limit.");
try {
  while (true) {}
} catch {
  console.log("This never prints.");
}
`,
  },
};
