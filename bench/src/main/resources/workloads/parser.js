// Tokenises, parses and evaluates formulas.
const isDigit = (c) => c >= "0" && c <= "9";
const isLetter = (c) => c >= "a" && c <= "z";
function tokenize(text) {
  const tokens = [];
  for (let at = 0; at < text.length; ) {
    const start = at;
    const first = text[at++];
    if (isDigit(first)) {
      while (at < text.length && isDigit(text[at])) at++;
      tokens.push({ kind: "number", text: text.slice(start, at) });
    } else if (isLetter(first)) {
      while (at < text.length && isLetter(text[at])) at++;
      tokens.push({ kind: "name", text: text.slice(start, at) });
    } else if (first !== " ") {
      tokens.push({ kind: "mark", text: first });
    }
  }
  tokens.push({ kind: "end", text: "" });
  return tokens;
}
class Parser {
  constructor(tokens) {
    this.tokens = tokens;
    this.at = 0;
  }
  accept(mark) {
    if (this.tokens[this.at].text !== mark) return false;
    this.at++;
    return true;
  }
  sum() {
    let left = this.product();
    while (this.accept("+")) left = { type: "add", left, right: this.product() };
    return left;
  }
  product() {
    let left = this.atom();
    while (this.accept("*")) left = { type: "multiply", left, right: this.atom() };
    return left;
  }
  atom() {
    if (this.accept("(")) {
      const inner = this.sum();
      this.accept(")");
      return inner;
    }
    const { kind, text } = this.tokens[this.at++];
    return kind === "number" ? { type: kind, value: Number(text) } : { type: kind, name: text };
  }
}
function evaluate(node, scope) {
  switch (node.type) {
    case "number":
      return node.value;
    case "name":
      return scope[node.name];
    case "add":
      return (evaluate(node.left, scope) + evaluate(node.right, scope)) % 10007;
    default:
      return (evaluate(node.left, scope) * evaluate(node.right, scope)) % 10007;
  }
}
let total = 0;
for (let i = 0; i < 1200; i++) {
  const text = `(price + ${i}) * (rate * 12 + ${i % 97} * (count + 3)) + price * count + 1024`;
  const tree = new Parser(tokenize(text)).sum();
  for (let count = 0; count < 3; count++) total += evaluate(tree, { price: i, rate: 7, count });
}
console.log(total);
