// ./cloche run examples/sales.js --input @examples/sales.json
import assert from "node:assert";

const dollars = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });

export default function summarise(orders) {
  assert(Array.isArray(orders), "the input must be a list of orders");
  const cities = Object.entries(Object.groupBy(orders, (order) => order.city))
    .map(([city, own]) => ({ city, amount: own.reduce((sum, order) => sum + order.amount, 0) }))
    .sort((a, b) => b.amount - a.amount);
  console.table(cities);
  const total = cities.reduce((sum, { amount }) => sum + amount, 0);
  return { best: cities[0].city, total: dollars.format(total) };
}
