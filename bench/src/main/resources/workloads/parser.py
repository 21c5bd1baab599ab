# Tokenises, parses and evaluates formulas.
from dataclasses import dataclass


@dataclass
class Token:
    kind: str
    text: str


def tokenize(text):
    tokens = []
    at = 0
    while at < len(text):
        start = at
        first = text[at]
        at += 1
        if first.isdigit():
            while at < len(text) and text[at].isdigit():
                at += 1
            tokens.append(Token("number", text[start:at]))
        elif first.isalpha():
            while at < len(text) and text[at].isalpha():
                at += 1
            tokens.append(Token("name", text[start:at]))
        elif first != " ":
            tokens.append(Token("mark", first))
    tokens.append(Token("end", ""))
    return tokens


class Parser:
    def __init__(self, tokens):
        self.tokens = tokens
        self.at = 0

    def accept(self, mark):
        if self.tokens[self.at].text != mark:
            return False
        self.at += 1
        return True

    def sum(self):
        left = self.product()
        while self.accept("+"):
            left = ("add", left, self.product())
        return left

    def product(self):
        left = self.atom()
        while self.accept("*"):
            left = ("multiply", left, self.atom())
        return left

    def atom(self):
        if self.accept("("):
            inner = self.sum()
            self.accept(")")
            return inner
        token = self.tokens[self.at]
        self.at += 1
        return (token.kind, int(token.text) if token.kind == "number" else token.text)


def evaluate(node, scope):
    match node:
        case ("number", value):
            return value
        case ("name", name):
            return scope[name]
        case ("add", left, right):
            return (evaluate(left, scope) + evaluate(right, scope)) % 10007
        case (_, left, right):
            return (evaluate(left, scope) * evaluate(right, scope)) % 10007


total = 0
for i in range(1200):
    text = f"(price + {i}) * (rate * 12 + {i % 97} * (count + 3)) + price * count + 1024"
    tree = Parser(tokenize(text)).sum()
    for count in range(3):
        total += evaluate(tree, {"price": i, "rate": 7, "count": count})
print(total)
