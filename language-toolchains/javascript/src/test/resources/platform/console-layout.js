const range = (length, make) => Array.from({ length }, (_, index) => make(index));

console.log(range(30, (index) => index * index));
console.log(range(120, (index) => index));
console.log(range(12, (index) => "word".repeat(1 + (index % 3))));
console.log(range(3, (id) => ({ id, name: `customer ${id}`, tags: ["new", "web"] })));
console.log({
  text: "a long first line of text, to be split\nand a second one that follows it closely",
});
console.log({ grid: range(3, (row) => range(8, (column) => row * column)) });
console.log(new Array(300000).fill(0));
