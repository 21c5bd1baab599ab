# Finds shortest paths through a grid of roads.
class Step:
    def __init__(self, town, cost):
        self.town = town
        self.cost = cost


class Heap:
    def __init__(self):
        self.items = []

    def push(self, item):
        items = self.items
        at = len(items)
        items.append(item)
        while at > 0 and items[(at - 1) >> 1].cost > item.cost:
            items[at] = items[(at - 1) >> 1]
            at = (at - 1) >> 1
        items[at] = item

    def pop(self):
        items = self.items
        top = items[0]
        last = items.pop()
        at = 0
        while (child := 2 * at + 1) < len(items):
            if child + 1 < len(items) and items[child + 1].cost < items[child].cost:
                child += 1
            if items[child].cost >= last.cost:
                break
            items[at] = items[child]
            at = child
        if items:
            items[at] = last
        return top


class Town:
    def __init__(self):
        self.roads = []

    def connect(self, other, length):
        self.roads.append(Step(other, length))
        other.roads.append(Step(self, length))


def distances_from(start):
    distances = {}
    heap = Heap()
    heap.push(Step(start, 0))
    while heap.items:
        step = heap.pop()
        if step.town in distances:
            continue
        distances[step.town] = step.cost
        for road in step.town.roads:
            if road.town not in distances:
                heap.push(Step(road.town, step.cost + road.cost))
    return distances


side = 50
towns = [Town() for _ in range(side * side)]
for i, town in enumerate(towns):
    if i % side > 0:
        town.connect(towns[i - 1], 1 + i * 31 % 17)
    if i >= side:
        town.connect(towns[i - side], 1 + i * 13 % 23)
print(sum(distances_from(towns[i * 499])[towns[-1]] for i in range(5)))
