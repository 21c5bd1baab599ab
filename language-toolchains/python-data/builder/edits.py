"""Changes to a package's source, which fail the build if a new version no longer fits them."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

# A file, a pattern, its replacement, and how many times it must occur.
Edit = tuple[str, str, str, int]


def apply(edits: Iterable[Edit], source: Path) -> None:
    for file, pattern, replacement, expected in edits:
        text, count = re.subn(pattern, replacement, (source / file).read_text())
        if count != expected:
            sys.exit(f"{file} has {pattern} {count} times, and not {expected}.")
        (source / file).write_text(text)
