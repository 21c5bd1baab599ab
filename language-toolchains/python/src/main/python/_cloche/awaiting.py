"""Makes a program await the tools that its caller answers, though it was written to block on them.

Only a guest with an empty stack can be suspended. So each plain function that leads to such a tool
gets a twin that is a coroutine, and calls from the top level and from twins go to the twins.
twins.py has what the rewritten code calls.
"""

import ast
import copy
from collections.abc import Callable, Iterator

from . import call_sites, twins

_SCOPES = (ast.Lambda, ast.GeneratorExp, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_ASYNC = (ast.Await, ast.AsyncFor, ast.AsyncWith)

# The tools, and the functions that lead to them, in any call of this session.
_waiting_names: set[str] = set()


def rewriter_for(tools: list[str]) -> Callable[[ast.Module], twins.Driver | None]:
    """It returns what must run the program, if that was written with no event loop around it."""
    _waiting_names.update(tools)
    twins.install()
    return _rewrite


def _rewrite(tree: ast.Module) -> twins.Driver | None:
    is_async = any(
        isinstance(node, _ASYNC) or getattr(node, "is_async", 0) for node in _own_nodes(tree)
    )
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    while fresh := [f for f in functions if f.name not in _waiting_names and _can_wait(f)]:
        _waiting_names.update(function.name for function in fresh)
    _Rewriter().enter(tree, _plain_calls(tree) if is_async else _calls(tree))
    ast.fix_missing_locations(tree)
    return None if is_async else twins.outside_the_loop


def _own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(scope):
        yield child
        if not isinstance(child, _SCOPES):
            yield from _own_nodes(child)


def _name_of(node: ast.AST) -> str:
    return getattr(node, "attr", getattr(node, "id", ""))


def _calls(scope: ast.AST) -> set[ast.AST]:
    """Those that may lead to a tool."""
    return {
        node
        for node in _own_nodes(scope)
        if isinstance(node, ast.Call)
        and (_name_of(node.func) in _waiting_names or _is_asyncio_run(node.func))
    }


def _is_asyncio_run(callee: ast.AST) -> bool:
    return isinstance(callee, ast.Attribute) and (_name_of(callee.value), callee.attr) == (
        "asyncio",
        "run",
    )


def _plain_calls(scope: ast.AST) -> set[ast.AST]:
    """Those that asynchronous code surely does not await by itself."""
    nodes = list(_own_nodes(scope))
    awaits = [node for node in nodes if isinstance(node, ast.Await)]
    hands_on = any(_name_of(node) in call_sites.COMBINATORS for node in nodes)
    if hands_on or any(not isinstance(node.value, ast.Call) for node in awaits):
        return set()
    return _calls(scope) - {inner for node in awaits for inner in ast.walk(node)}


def _can_wait(function: ast.FunctionDef) -> bool:
    is_generator = any(isinstance(node, ast.Yield | ast.YieldFrom) for node in _own_nodes(function))
    # A property's setter names the property, which a twin of that name would replace.
    names = {
        _name_of(node) for decorator in function.decorator_list for node in ast.walk(decorator)
    }
    return not is_generator and function.name not in names and bool(_calls(function))


def _twin_of(function: ast.FunctionDef) -> ast.AsyncFunctionDef:
    """It has the same name, so that tracebacks do too, until the original takes that back."""
    twin = ast.AsyncFunctionDef(**dict(ast.iter_fields(copy.deepcopy(function))))
    twin.decorator_list = []
    twin.args.defaults, twin.args.kw_defaults = [], [None] * len(twin.args.kwonlyargs)
    stopped = ast.Return(ast.Call(ast.Name("_cloche_stopped")))
    twin.body = [
        ast.Try(twin.body, [ast.ExceptHandler(ast.Name("StopIteration"), None, [stopped])])
    ]
    return ast.copy_location(twin, function)


class _Rewriter(ast.NodeTransformer):
    def __init__(self) -> None:
        self._awaited: set[ast.AST] = set()

    def enter(self, scope: ast.AST, awaited: set[ast.AST]) -> ast.AST:
        outer, self._awaited = self._awaited, awaited
        self.generic_visit(scope)
        self._awaited = outer
        return scope

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if node not in self._awaited:
            return node
        call = ast.Call(ast.Name("_cloche_call"), [node.func, *node.args], node.keywords)
        return ast.copy_location(ast.Call(ast.Name("_cloche_value"), [ast.Await(call)]), node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST | list[ast.AST]:
        if not _can_wait(node):
            return self.enter(node, set())
        twin = _twin_of(node)
        node.decorator_list.append(ast.Call(ast.Name("_cloche_pair"), [ast.Name(node.name)]))
        return [self.enter(twin, _calls(twin)), self.enter(node, set())]

    def visit_AsyncFunctionDef(self, node: ast.AsyncFunctionDef) -> ast.AST:
        return self.enter(node, _plain_calls(node))
