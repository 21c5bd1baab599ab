# Fills a balanced search tree, and sums ranges of it.
def height_of(node):
    return 0 if node is None else node.height


class Node:
    def __init__(self, key):
        self.key = key
        self.left = None
        self.right = None
        self.height = 1

    def measure(self):
        self.height = 1 + max(height_of(self.left), height_of(self.right))
        return self

    def lean(self):
        return height_of(self.right) - height_of(self.left)

    def turn_left(self):
        top = self.right
        self.right = top.left
        top.left = self.measure()
        return top.measure()

    def turn_right(self):
        top = self.left
        self.left = top.right
        top.right = self.measure()
        return top.measure()

    def balance(self):
        if self.lean() > 1:
            if self.right.lean() < 0:
                self.right = self.right.turn_right()
            return self.turn_left()
        if self.lean() < -1:
            if self.left.lean() > 0:
                self.left = self.left.turn_left()
            return self.turn_right()
        return self.measure()


def insert(node, key):
    if node is None:
        return Node(key)
    if key < node.key:
        node.left = insert(node.left, key)
    else:
        node.right = insert(node.right, key)
    return node.balance()


def sum_between(node, low, high):
    if node is None:
        return 0
    if node.key < low:
        return sum_between(node.right, low, high)
    if node.key > high:
        return sum_between(node.left, low, high)
    return node.key + sum_between(node.left, low, high) + sum_between(node.right, low, high)


root = None
for i in range(4000):
    root = insert(root, i * 7919 % 10007)
print(root.height, sum(sum_between(root, low, low + 300) for low in range(0, 10000, 50)))
