class Vector:
    def __init__(self, x, y):
        self.x = x
        self.y = y

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)


class Body:
    def __init__(self):
        self.position = Vector(0, 0)

    def move(self, step):
        self.position += step

    @property
    def distance(self):
        return abs(self.position.x) + abs(self.position.y)


class Drifter(Body):
    def move(self, step):
        super().move(step + Vector(1, 0))


def stepper(state):
    def next_step():
        nonlocal state
        state = (state * 75 + 74) % 65537
        return Vector(state % 7 - 3, state % 5 - 2)

    return next_step


bodies = [(Body() if i % 3 else Drifter(), stepper(i)) for i in range(100)]
for _ in range(300):
    for body, next_step in bodies:
        body.move(next_step())
print(sum(body.distance for body, _ in bodies))
