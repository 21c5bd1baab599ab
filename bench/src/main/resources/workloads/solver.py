# Counts the ways to place queens, by backtracking over variables and constraints.
class Variable:
    def __init__(self, size):
        self.value = -1
        self.domain = list(range(size))
        self.constraints = []

    @property
    def is_set(self):
        return self.value >= 0

    def is_consistent(self):
        return all(constraint.holds() for constraint in self.constraints)


class Constraint:
    def __init__(self, left, right):
        self.left = left
        self.right = right
        left.constraints.append(self)
        right.constraints.append(self)

    def holds(self):
        if not self.left.is_set or not self.right.is_set:
            return True
        return self.allows(self.left.value, self.right.value)


class Different(Constraint):
    def allows(self, a, b):
        return a != b


class NotApart(Constraint):
    def __init__(self, left, right, distance):
        super().__init__(left, right)
        self.distance = distance

    def allows(self, a, b):
        return abs(a - b) != self.distance


def count(variables, index):
    if index == len(variables):
        return 1
    variable = variables[index]
    found = 0
    for value in variable.domain:
        variable.value = value
        if variable.is_consistent():
            found += count(variables, index + 1)
    variable.value = -1
    return found


size = 8
queens = [Variable(size) for _ in range(size)]
for a in range(size):
    for b in range(a + 1, size):
        Different(queens[a], queens[b])
        NotApart(queens[a], queens[b], b - a)
print(count(queens, 0))
