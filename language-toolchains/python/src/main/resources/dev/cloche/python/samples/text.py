"""Strings, regular expressions, files and tables."""

import csv
import re
from collections import Counter
from datetime import date, timedelta

LEVELS = ["INFO", "WARN", "error"]
ENTRY = re.compile(
    r'^(?P<time>\d{2}:\d\d) \[(\w+)\] <([^@\s]+)@(\S+?)> (?:said|wrote)\s+"(.*)"$', re.M
)
TOKEN = re.compile(
    r"""(\s+|[a-z_]\w*\b(?!:)|(?<![\d.])\d+(?:[.:]\d+)?(?=\D|\Z)|"[^"]*?"|-{2,})""", re.I
)
ESCAPES = {"<": "&lt;", ">": "&gt;", '"': "&quot;"}

journal = "\n".join(
    f'{i % 24:02}:{10 + i % 50} [{LEVELS[i % 3]}] <{i * 37}@mail.example> said "it costs {i / 4}"'
    for i in range(400)
)
entries = ENTRY.findall(journal)
total = sum(
    int(n) if level.lower() == "warn" else float(say[9:]) for _, level, n, _, say in entries
)
tokens = Counter(
    token.strip() for token in TOKEN.split(journal) + TOKEN.split(journal[:2000] + "✓") if token
)
html = re.sub(r'[<>"]', lambda match: ESCAPES[match.group()], journal)

shown = ""
for line in html.splitlines():
    time, *words = line.split(" ")
    text = " ".join(words).replace("mail", "post")
    shown += text.upper() if text.startswith("[I") or "5&" in text else text[0] * 2
    total += len(str(total).encode()) + ord(text[3]) + text.find("@") + time.isdigit()

with open("entries.csv", "w", newline="") as file:
    table = csv.writer(file)
    table.writerow(["day", "level", "id", "words"])
    for n, (_, level, number, _, words) in enumerate(entries):
        table.writerow([date(2026, 1, 1) + timedelta(n), level, number, words + ", net" * (n % 2)])
with open("entries.csv", newline="") as file:
    total += sum(int(row["id"]) for row in csv.DictReader(file))
print(f"{total:,.2f}", tokens.most_common(2), len(shown))
