"""Lists, dictionaries, sets and JSON, with enough data to start the collector."""

import heapq
import json
from collections import Counter, defaultdict, deque
from itertools import groupby, pairwise
from typing import Any

cities = ["Lisbon", "Zürich", "Kraków", "Oslo", "京都"]
visits: list[dict[str, Any]] = [
    {
        "id": i,
        "city": cities[i % len(cities)],
        "cost": i * 7717 % 1009 if i % 4 else i / 8,
        "guest": f"guest {i * 131 % 1499}",
        "tags": [] if i % 5 else ["late", None, i % 2 == 0],
    }
    for i in range(1500)
]
copied = json.loads(json.dumps(visits))

by_city: Counter[str] = Counter()
positions: defaultdict[str, list[int]] = defaultdict(list)
for position, visit in enumerate(copied):
    if visit.get("cost", 0) > 10:
        by_city[visit["city"]] += visit["id"]
        positions[visit["city"]].append(position)
guests = sorted({visit["guest"] for visit in copied})
copied.sort(key=lambda visit: (visit["city"], -visit["id"] % 90, visit["guest"]))
sizes = {city: len(list(group)) for city, group in groupby(copied, lambda visit: visit["city"])}


def quick_sort(values: list[float]) -> list[float]:
    if len(values) <= 1:
        return values
    pivot, *rest = values
    lower, higher, i = [], [], 0
    while i < len(rest):
        (lower if rest[i] <= pivot else higher).append(rest[i])
        i += 1
    return quick_sort(lower) + values[:1] + quick_sort(higher)


def longest_runs(values: list[int]) -> dict[int, int]:
    runs: dict[int, int] = {}
    seen = set()
    for value in values:
        runs[value] = runs.get(value - 1, 0) + 1
        if value in seen or runs.setdefault(value + 2, 0) > 3:
            del runs[value]
        seen.add(value)
    return runs


costs = quick_sort([visit["cost"] for visit in visits[:500]])
queue, heap = deque(reversed(costs)), []
while len(queue) > 1:
    heapq.heappush(heap, (queue.popleft() + queue.pop(), len(queue)))
print(
    json.dumps(sizes, indent=2),
    by_city.most_common(2),
    all(a <= b for a, b in pairwise(costs)),
    max(longest_runs([i * 7 % 601 for i in range(1000)]).items(), key=lambda item: item[1]),
    dict(zip(guests, heap, strict=False)).keys() & set(guests[:3]),
)
