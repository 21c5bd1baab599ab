# A sheet of masses and springs falls onto a floor.
import math


class Mass:
    def __init__(self, x, y):
        self.x = x
        self.y = y
        self.vx = 0.0
        self.vy = 0.0

    def push(self, fx, fy):
        self.vx += fx
        self.vy += fy

    def move(self, dt):
        self.push(0.0, -9.8 * dt)
        self.x += self.vx * dt
        self.y += self.vy * dt
        if self.y < 0:
            self.y = -self.y
            self.vy *= -0.5


class Spring:
    def __init__(self, a, b):
        self.a = a
        self.b = b
        self.rest = self.length()

    def length(self):
        dx = self.b.x - self.a.x
        dy = self.b.y - self.a.y
        return math.sqrt(dx * dx + dy * dy)

    def pull(self, dt):
        length = self.length()
        force = 200 * dt * (length - self.rest) / length
        fx = force * (self.b.x - self.a.x)
        fy = force * (self.b.y - self.a.y)
        self.a.push(fx, fy)
        self.b.push(-fx, -fy)


side = 10
masses = []
springs = []
for i in range(side * side):
    masses.append(Mass(float(i % side), 1 + i // side + i % side / 8))
    if i % side > 0:
        springs.append(Spring(masses[i], masses[i - 1]))
    if i >= side:
        springs.append(Spring(masses[i], masses[i - side]))
for _ in range(200):
    for spring in springs:
        spring.pull(0.005)
    for mass in masses:
        mass.move(0.005)
print(f"{sum(mass.y for mass in masses):.4f}")
