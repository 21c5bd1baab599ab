// Finds shortest paths through a grid of roads.
class Heap {
  items = [];
  push(item) {
    const items = this.items;
    let at = items.length;
    while (at > 0 && items[(at - 1) >> 1].cost > item.cost) {
      items[at] = items[(at - 1) >> 1];
      at = (at - 1) >> 1;
    }
    items[at] = item;
  }
  pop() {
    const items = this.items;
    const top = items[0];
    const last = items.pop();
    let at = 0;
    for (let child = 1; child < items.length; child = 2 * at + 1) {
      if (child + 1 < items.length && items[child + 1].cost < items[child].cost) child++;
      if (items[child].cost >= last.cost) break;
      items[at] = items[child];
      at = child;
    }
    if (items.length > 0) items[at] = last;
    return top;
  }
}
class Town {
  roads = [];
  connect(other, length) {
    this.roads.push({ to: other, length });
    other.roads.push({ to: this, length });
  }
}
function distancesFrom(start) {
  const distances = new Map();
  const heap = new Heap();
  heap.push({ town: start, cost: 0 });
  while (heap.items.length > 0) {
    const { town, cost } = heap.pop();
    if (distances.has(town)) continue;
    distances.set(town, cost);
    for (const road of town.roads) {
      if (!distances.has(road.to)) heap.push({ town: road.to, cost: cost + road.length });
    }
  }
  return distances;
}
const side = 50;
const towns = Array.from({ length: side * side }, () => new Town());
towns.forEach((town, i) => {
  if (i % side > 0) town.connect(towns[i - 1], 1 + ((i * 31) % 17));
  if (i >= side) town.connect(towns[i - side], 1 + ((i * 13) % 23));
});
let total = 0;
for (let i = 0; i < 5; i++) total += distancesFrom(towns[i * 499]).get(towns.at(-1));
console.log(total);
