# ./cloche run examples/count_words.py --dir examples::/data
import re
from collections import Counter
from pathlib import Path

words = re.findall(r"[^\W\d]+", Path("/data/sales.json").read_text())
dict(Counter(words).most_common(3))
