function mergeSort(items) {
  if (items.length < 2) return items;
  const middle = items.length >> 1;
  const left = mergeSort(items.slice(0, middle));
  const right = mergeSort(items.slice(middle));
  const merged = [];
  let i = 0;
  let j = 0;
  while (i < left.length && j < right.length)
    merged.push(left[i] <= right[j] ? left[i++] : right[j++]);
  return merged.concat(left.slice(i), right.slice(j));
}
const numbers = Array.from({ length: 10000 }, (_, i) => (i * 7919) % 10007);
const people = numbers.map((n) => ({ name: `person ${n}`, age: n % 80 }));
people.sort((a, b) => a.age - b.age || (a.name < b.name ? -1 : 1));
console.log(mergeSort(numbers)[5000], people[5000].name, people.map((p) => p.name).sort()[5000]);
