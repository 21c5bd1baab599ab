// Counts the ways to place queens, by backtracking over variables and constraints.
class Variable {
  constructor(size) {
    this.value = -1;
    this.domain = Array.from({ length: size }, (_, value) => value);
    this.constraints = [];
  }
  get isSet() {
    return this.value >= 0;
  }
  isConsistent() {
    return this.constraints.every((constraint) => constraint.holds());
  }
}
class Constraint {
  constructor(left, right) {
    this.left = left;
    this.right = right;
    left.constraints.push(this);
    right.constraints.push(this);
  }
  holds() {
    return !this.left.isSet || !this.right.isSet || this.allows(this.left.value, this.right.value);
  }
}
class Different extends Constraint {
  allows(a, b) {
    return a !== b;
  }
}
class NotApart extends Constraint {
  constructor(left, right, distance) {
    super(left, right);
    this.distance = distance;
  }
  allows(a, b) {
    return Math.abs(a - b) !== this.distance;
  }
}
function count(variables, index) {
  if (index === variables.length) return 1;
  const variable = variables[index];
  let found = 0;
  for (const value of variable.domain) {
    variable.value = value;
    if (variable.isConsistent()) found += count(variables, index + 1);
  }
  variable.value = -1;
  return found;
}
const size = 8;
const queens = Array.from({ length: size }, () => new Variable(size));
for (let a = 0; a < size; a++) {
  for (let b = a + 1; b < size; b++) {
    new Different(queens[a], queens[b]);
    new NotApart(queens[a], queens[b], b - a);
  }
}
console.log(count(queens, 0));
