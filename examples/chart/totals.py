import csv
from collections import Counter

totals = Counter()
with open("sales.csv", encoding="utf-8-sig", newline="") as file:
    for row in csv.DictReader(file):
        totals[row["region"]] += float(row["amount"])
totals
