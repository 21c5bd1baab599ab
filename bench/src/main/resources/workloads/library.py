import difflib
import textwrap

words = [f"word{i * i % 211}" for i in range(12000)]
old = textwrap.wrap(" ".join(words), 60)
new = [line.replace("word4 ", "term4 ") for i, line in enumerate(old) if i % 97]
changes = list(difflib.unified_diff(old, new, n=1))
print(len(old), len(changes), difflib.get_close_matches("word1000", set(words), 1))
