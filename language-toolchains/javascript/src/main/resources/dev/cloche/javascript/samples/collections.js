// Arrays, maps, sets and JSON, with enough data to grow the heap.

const cities = ["Lisbon", "Zürich", "Kraków", "Oslo", "京都"];
const visits = Array.from({ length: 1500 }, (_, i) => ({
  id: i,
  city: cities[i % cities.length],
  cost: i % 4 ? (i * 7717) % 1009 : i / 8,
  guest: `guest ${(i * 131) % 1499}`,
  tags: i % 5 ? [] : ["late", null, i % 2 === 0],
}));
const copied = JSON.parse(JSON.stringify(visits));

const byCity = new Map();
for (const visit of copied.filter(({ cost }) => cost > 10)) {
  byCity.set(visit.city, (byCity.get(visit.city) ?? 0) + visit.cost);
}
const guests = [...new Set(copied.map((visit) => visit.guest))].sort();
copied.sort((a, b) => b.cost - a.cost || (a.guest > b.guest ? 1 : -1));

function quickSort(values) {
  if (values.length <= 1) return values;
  const [pivot] = values;
  const parts = [[], []];
  for (let i = 1; i < values.length; i++) parts[values[i] <= pivot ? 0 : 1].push(values[i]);
  return quickSort(parts[0]).concat(values.slice(0, 1), quickSort(parts[1]));
}

const costs = quickSort(visits.slice(0, 500).map(({ cost }) => cost));
const queue = costs.slice(100).reverse();
const grid = Array.from({ length: 20 }, () => new Array(20).fill(0));
for (let turn = 0; queue.length > 1; ) {
  grid[turn % 20][turn++ % 19] = queue.shift() + queue.pop();
  if (costs.includes(turn) && costs.indexOf(turn) > 3) costs.splice(2, 1);
}
const summary = Object.fromEntries([...byCity.entries()].map(([city, cost]) => [city, { cost }]));
Object.entries(summary).forEach(([city, entry]) => {
  entry.first = copied.find((visit) => visit.city === city).id;
});
console.log(
  JSON.stringify(summary, null, 2),
  guests.slice(0, 5).join(", "),
  Math.max(...grid.flat()),
  costs.reduce((sum, cost) => sum + cost, 0),
  Object.keys(summary).some((city) => !byCity.has(city)),
);
