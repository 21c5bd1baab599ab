export const examples = {
  "Summarise orders": {
    input:
      '{"orders": [{"region": "north", "total": 120}, {"region": "south", "total": 80}, {"region": "north", "total": 45}]}',
    code: `// The last expression is the program's value.
const totals = {};
for (const { region, total } of input.orders) {
  totals[region] = (totals[region] ?? 0) + total;
  console.log(region, total);
  await new Promise((resolve) => setTimeout(resolve, 300));
}
totals
`,
  },
  "Analyse with pandas": {
    language: "python",
    library: "pandas",
    input: '{"north": [12, 19, 15, 27], "south": [8, 11, 21, 24]}',
    code: `import pandas as pd

sales = pd.DataFrame(inputs, index=["Q1", "Q2", "Q3", "Q4"])
display(sales)
sales.plot.bar(title="Sales by region", rot=0, figsize=(5.5, 2.6))
sales.sum().to_dict()
`,
  },
  "A table and a chart": {
    language: "python",
    input: '{"Mon": 12, "Tue": 19, "Wed": 15, "Thu": 27, "Fri": 33}',
    code: `# display() shows any object that has one of Jupyter's methods.
class Table:
    def _repr_html_(self):
        days = "".join(f"<th>{day}" for day in inputs)
        sales = "".join(f"<td>{sold}" for sold in inputs.values())
        return f"<table><tr>{days}<tr>{sales}</table>"

class Chart:
    def _repr_svg_(self):
        bars = "".join(
            f'<path d="M{40 + 60 * i} 150 v{-4 * sold}"/>'
            for i, sold in enumerate(inputs.values())
        )
        return f"""<svg xmlns="http://www.w3.org/2000/svg"
            width="320" height="160"
            stroke="seagreen" stroke-width="45">{bars}</svg>"""

display(Table(), Chart())
max(inputs, key=inputs.get)
`,
  },
  "Keep state in a session": {
    place: "session",
    code: `// Run this a few times, and then reset the session.
globalThis.visits = (globalThis.visits ?? 0) + 1;
`,
  },
  "Read and write files": {
    language: "python",
    stdin: "pears\napples\nplums\n",
    code: `import os, sys

# Files that you add below are in the working directory.
print("Given:", os.listdir())
with open("sorted.txt", "w") as file:
    file.writelines(sorted(sys.stdin))
print("\\033[32mWrote\\033[0m sorted.txt")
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
    fuel: "50,000,000",
    code: `console.log("No catch can stop a limit.");
try {
  while (true) {}
} catch {
  console.log("This never prints.");
}
`,
  },
};
