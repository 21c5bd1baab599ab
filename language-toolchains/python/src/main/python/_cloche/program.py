"""Compiles a program so that it may await at top level, and its last expression is its value."""

import ast
import inspect
import linecache
import os
import sys
from collections.abc import Callable, Coroutine
from importlib.machinery import ModuleSpec
from types import CodeType
from typing import Any

WORK = "/work"
main_file = f"{WORK}/main.py"

# The name of the running call's code in tracebacks.
current_file = main_file
_is_script = False
_cell_count = 0
_defines_functions = False

# Changes the running call's syntax tree before it is compiled, and may return what runs it.
rewrite: Callable[[ast.Module], Any] | None = None


def name_next_cell() -> None:
    """A name is used again unless a traceback may need it, since CPython never frees one."""
    global current_file, _cell_count
    if _defines_functions or _cell_count == 0:
        _cell_count += 1
        current_file = f"{WORK}/cell-{_cell_count}.py"


def become_script(path: str) -> None:
    """Has the program run as `python path` would run it."""
    global main_file, current_file, _is_script
    main_file = current_file = f"{WORK}/{path}"
    _is_script = True
    sys.argv[0] = path
    sys.path[0] = os.path.dirname(main_file)
    if os.path.isdir(sys.path[0]):
        let_files_shadow_modules(sys.path[0])


def let_files_shadow_modules(folder: str = WORK) -> None:
    """A job's own `statistics.py` wins over the library's, which is imported already."""
    for name in os.listdir(folder):
        module = name.removesuffix(".py")
        is_module = module != name or os.path.exists(f"{folder}/{name}/__init__.py")
        if is_module and _is_from_library(module):
            for loaded in [key for key in sys.modules if key.partition(".")[0] == module]:
                del sys.modules[loaded]


def _is_from_library(module: str) -> bool:
    """One that an earlier call imported from its own files has state, which must last."""
    spec = getattr(sys.modules.get(module), "__spec__", None)
    origin = spec.origin if isinstance(spec, ModuleSpec) and spec.has_location else None
    return origin is not None and not origin.startswith(f"{WORK}/")


class Program:
    def __init__(self, source: str) -> None:
        global _defines_functions
        linecache.cache[current_file] = (len(source), None, _lines_of(source), current_file)
        self._driver: Any = None
        if _is_script:
            self._parts = [_compile(source, "exec")]
        elif rewrite:
            tree = ast.parse(source, current_file)
            self._driver = rewrite(tree)
            self._parts = _split_by_syntax(tree)
        else:
            self._parts = _split_by_text(source) or _split_by_syntax(
                ast.parse(source, current_file)
            )
        _defines_functions = "def" in source or "lambda" in source

    def run(self, namespace: dict[str, Any]) -> object:
        """Returns the program's value, or a coroutine that will."""
        if any(part.co_flags & inspect.CO_COROUTINE for part in self._parts):
            running = self._run_awaiting(namespace)
            return _awaiting_value(self._driver(running) if self._driver else running)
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
        return value


async def _awaiting_value(running: Coroutine[Any, Any, object]) -> object:
    value = await running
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


def _split_by_syntax(tree: ast.Module) -> list[CodeType]:
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        return [_compile(tree, "exec")]
    tree.body.pop()
    return [_compile(tree, "exec"), _compile(ast.Expression(last.value), "eval")]
