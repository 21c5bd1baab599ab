// Fills a balanced search tree, and sums ranges of it.
const heightOf = (node) => (node === null ? 0 : node.height);
class Node {
  constructor(key) {
    this.key = key;
    this.left = null;
    this.right = null;
    this.height = 1;
  }
  measure() {
    this.height = 1 + Math.max(heightOf(this.left), heightOf(this.right));
    return this;
  }
  lean() {
    return heightOf(this.right) - heightOf(this.left);
  }
  turnLeft() {
    const top = this.right;
    this.right = top.left;
    top.left = this.measure();
    return top.measure();
  }
  turnRight() {
    const top = this.left;
    this.left = top.right;
    top.right = this.measure();
    return top.measure();
  }
  balance() {
    if (this.lean() > 1) {
      if (this.right.lean() < 0) this.right = this.right.turnRight();
      return this.turnLeft();
    }
    if (this.lean() < -1) {
      if (this.left.lean() > 0) this.left = this.left.turnLeft();
      return this.turnRight();
    }
    return this.measure();
  }
}
function insert(node, key) {
  if (node === null) return new Node(key);
  if (key < node.key) node.left = insert(node.left, key);
  else node.right = insert(node.right, key);
  return node.balance();
}
function sumBetween(node, low, high) {
  if (node === null) return 0;
  if (node.key < low) return sumBetween(node.right, low, high);
  if (node.key > high) return sumBetween(node.left, low, high);
  return node.key + sumBetween(node.left, low, high) + sumBetween(node.right, low, high);
}
let root = null;
for (let i = 0; i < 4000; i++) root = insert(root, (i * 7919) % 10007);
let total = 0;
for (let low = 0; low < 10000; low += 50) total += sumBetween(root, low, low + 300);
console.log(root.height, total);
