"""Copies the licence notices out of the standard library, whose jar has only its bytecode.

Takes the library's zip file, and the file to write.
"""

import re
import sys
import tokenize
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

GRANT = re.compile("Permission (to use|is hereby)|Redistribution and use")


def _passages_of(source: IO[bytes]) -> Iterator[str]:
    """Its strings, and its runs of comments."""
    comments: list[str] = []
    for token in tokenize.tokenize(source.readline):
        if token.type == tokenize.COMMENT:
            comments.append(token.string)
        elif token.type != tokenize.NL:
            yield "\n".join(comments)
            comments.clear()
            if token.type == tokenize.STRING:
                yield token.string


def _notices_in(library: zipfile.ZipFile) -> Iterator[str]:
    for name in sorted(library.namelist()):
        if name.endswith(".py") and GRANT.search(library.read(name).decode()):
            with library.open(name) as source:
                yield f"{name}\n\n{next(filter(GRANT.search, _passages_of(source)))}\n"


with zipfile.ZipFile(sys.argv[1]) as opened:
    Path(sys.argv[2]).write_text("\n\n".join(_notices_in(opened)), "utf-8")
