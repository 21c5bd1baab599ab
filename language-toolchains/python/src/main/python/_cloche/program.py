"""Compiles a program so that it may await at top level, and its last expression is its value."""

import ast
import inspect
import linecache
from collections.abc import Coroutine
from types import CodeType
from typing import Any

MAIN_FILE = "/work/main.py"

# The name of the running call's code in tracebacks.
current_file = MAIN_FILE
_defines_functions = False


def rename(file: str) -> None:
    """Names the next program. The last one's source is kept only if a traceback may need it."""
    global current_file
    if not _defines_functions:
        linecache.cache.pop(current_file, None)
    current_file = file


class Program:
    def __init__(self, source: str) -> None:
        global _defines_functions
        linecache.cache[current_file] = (len(source), None, _lines_of(source), current_file)
        self._parts = _split_by_text(source) or _split_by_syntax(source)
        _defines_functions = "def" in source or "lambda" in source

    def run(self, namespace: dict[str, Any]) -> object:
        """Returns the program's value, or a coroutine that will."""
        if any(part.co_flags & inspect.CO_COROUTINE for part in self._parts):
            return self._run_awaiting(namespace)
        value = None
        for part in self._parts:
            value = eval(part, namespace)
        return value

    async def _run_awaiting(self, namespace: dict[str, Any]) -> object:
        value = None
        for part in self._parts:
            value = eval(part, namespace)
            if part.co_flags & inspect.CO_COROUTINE:
                value = await value
        return await value if isinstance(value, Coroutine) else value


def _lines_of(source: str) -> list[str]:
    """Not `splitlines`, which also breaks at characters that end no line of a program."""
    return [f"{line}\n" for line in source.split("\n")]


def _compile(source: str | ast.Module | ast.Expression, mode: str) -> CodeType:
    return compile(source, current_file, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)


def _split_by_text(source: str) -> list[CodeType] | None:
    """Spares most programs a syntax tree: it holds if the last line and the rest compile apart."""
    head, newline, last = source.rstrip().rpartition("\n")
    if not last or last[0] in " \t\f)]}#" or "\r" in last or head.endswith(("\\", "\\\r")):
        return None
    try:
        value = _compile("\n" * (head + newline).count("\n") + last, "eval")
        return [_compile(head + newline, "exec"), value] if head else [value]
    except SyntaxError:
        return None


def _split_by_syntax(source: str) -> list[CodeType]:
    tree = ast.parse(source, current_file)
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        return [_compile(tree, "exec")]
    tree.body.pop()
    return [_compile(tree, "exec"), _compile(ast.Expression(last.value), "eval")]
