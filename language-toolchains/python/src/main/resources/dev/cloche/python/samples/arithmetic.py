"""Numbers, operators and control flow."""

import math
import random


def gcd(a: int, b: int) -> int:
    return a if b == 0 else gcd(b, a % b)


def paths(rows: int, columns: int) -> int:
    if rows < 1 or columns <= 0:
        return 1
    return paths(rows - 1, columns) + paths(rows, columns - 1)


def collatz_steps(n: int) -> int:
    steps = 0
    while n != 1:
        n = 3 * n + 1 if n & 1 else n // 2
        steps += 1
    return steps


def mark(size: int) -> int:
    flags, marked = bytearray(size), 0
    for step in range(7, 90):
        for at in range(step * 3, size, step):
            if flags[at]:
                continue
            flags[at] = step
            marked += 1
    return marked


digest, mean, big = 2166136261, 0.0, 1
counts, weights = [0] * 64, [0.0] * 64
for i in range(1, 1000):
    digest = ((digest ^ i) * 16777619) & 0xFFFFFFFF
    counts[(digest >> 3) % 64] += gcd(i, 360) | (i << 2)
    weights[i % 64] -= math.sqrt(i) * 0.5 + abs(-i) ** 2 / 7
    mean += (min(max(weights[i % 64], -1e6), 1.5) - mean) / i
    counts[-1] -= round(random.random() * 100) + int(mean) + divmod(i * 70001, 977)[1]
    if i % 50 == 0 and not 0.5 < mean <= i:
        big = big * collatz_steps(i) + math.floor(float(i))
print(paths(7, 6), mark(3000), digest, f"{mean:.3f}", big, math.log(math.exp(2)), sum(weights))
