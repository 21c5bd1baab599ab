import csv
from collections import Counter

rows, totals = 0, Counter()
with open("sales.csv", newline="") as file:
    for row in csv.DictReader(file):
        rows += 1
        totals[row["region"]] += int(row["units"]) * round(float(row["price"]) * 100)
print(rows, *(f"{region},{cents}" for region, cents in sorted(totals.items())))
