"""Tells whether an entry of the REPL needs more lines, as Python's own prompt does."""

import ast
import codeop
import contextlib
import warnings


def is_unfinished(entry: str) -> bool:
    warnings.simplefilter("ignore")
    compiler = codeop.CommandCompiler()
    compiler.compiler.flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    # A block goes on until an empty line. What was pasted may be several statements.
    for mode in ("single", "exec"):
        with contextlib.suppress(SyntaxError):
            return compiler(entry, symbol=mode) is None
    return False


is_unfinished(globals()["inputs"])
