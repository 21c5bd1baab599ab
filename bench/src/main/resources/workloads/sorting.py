def merge_sort(items):
    if len(items) < 2:
        return items
    middle = len(items) // 2
    left, right = merge_sort(items[:middle]), merge_sort(items[middle:])
    merged = []
    i = j = 0
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:
            merged.append(left[i])
            i += 1
        else:
            merged.append(right[j])
            j += 1
    return merged + left[i:] + right[j:]


numbers = [i * 7919 % 10007 for i in range(10000)]
people = [{"name": f"person {n}", "age": n % 80} for n in numbers]
people.sort(key=lambda person: (person["age"], person["name"]))
print(merge_sort(numbers)[5000], people[5000]["name"], sorted(p["name"] for p in people)[5000])
