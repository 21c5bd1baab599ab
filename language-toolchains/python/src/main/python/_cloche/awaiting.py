"""Makes a program await the tools that its caller answers, though it was written to block on them.

Only a guest with an empty stack can be suspended. So each plain function that leads to such a tool
gets a twin that is a coroutine, and calls from the top level and from coroutines go to the twins.
"""

import ast
import asyncio
import builtins
import copy
from collections.abc import Callable, Iterator
from types import FunctionType, MethodType
from typing import Any

from . import call_sites
from .bindings import Function

_TWIN = "_cloche_twin"
_SCOPES = (ast.Lambda, ast.GeneratorExp, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)

# The tools, and the functions that lead to them, in any call of this session.
_waiting_names: set[str] = set()


def rewriter_for(tools: list[str]) -> Callable[[ast.Module], None]:
    _waiting_names.update(tools)
    builtins.__dict__.update(_cloche_call=_call, _cloche_pair=_pair)
    return _rewrite


async def _call(callee: Any, /, *args: Any, **kwargs: Any) -> Any:
    if isinstance(callee, Function):
        return await callee.awaitable(*args, **kwargs)
    if callee is asyncio.run:
        return await args[0]
    function = callee.__func__ if isinstance(callee, MethodType) else callee
    # A wrapper may have copied the attributes of the function that has the twin.
    original, twin = getattr(function, _TWIN, (None, None))
    if twin is None or original is not function:
        return callee(*args, **kwargs)
    receiver = (callee.__self__,) if isinstance(callee, MethodType) else ()
    return await twin(*receiver, *args, **kwargs)


def _pair(twin: FunctionType) -> Callable[[FunctionType], FunctionType]:
    def attach(original: FunctionType) -> FunctionType:
        twin.__defaults__, twin.__kwdefaults__ = original.__defaults__, original.__kwdefaults__
        setattr(original, _TWIN, (original, twin))
        return original

    return attach


def _rewrite(tree: ast.Module) -> None:
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    while fresh := [f for f in functions if f.name not in _waiting_names and _can_wait(f)]:
        _waiting_names.update(function.name for function in fresh)
    ast.fix_missing_locations(_Rewriter(tree).visit(tree))


def _own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(scope):
        yield child
        if not isinstance(child, _SCOPES):
            yield from _own_nodes(child)


def _waits(node: ast.AST) -> bool:
    match node:
        case ast.Call(func=ast.Attribute(value=ast.Name(id="asyncio"), attr="run")):
            return True
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name in _waiting_names
    return False


def _can_wait(function: ast.FunctionDef) -> bool:
    nodes = list(_own_nodes(function))
    is_generator = any(isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes)
    return not is_generator and any(map(_waits, nodes))


def _calls_to_leave(tree: ast.Module) -> set[ast.AST]:
    """Those that the program awaits itself: at once, in a combinator, or through a variable."""
    left: set[ast.AST] = set()
    awaited: set[str] = set()
    for node in ast.walk(tree):
        match node:
            case ast.Await(value=ast.Call() as call) if not _is_combinator(call):
                left.add(call)
            case ast.Await() | ast.Call() if isinstance(node, ast.Await) or _is_combinator(node):
                left.update(inner for inner in ast.walk(node) if inner is not node)
                awaited.update(name.id for name in ast.walk(node) if isinstance(name, ast.Name))
    for node in ast.walk(tree):
        match node:
            case (
                ast.Assign(targets=[ast.Name(id=name)])
                | ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr="append"))
            ) if name in awaited:
                left.update(ast.walk(node))
    return left


def _is_combinator(call: ast.Call) -> bool:
    return getattr(call.func, "attr", getattr(call.func, "id", "")) in call_sites.COMBINATORS


class _Rewriter(ast.NodeTransformer):
    def __init__(self, tree: ast.Module) -> None:
        self._left = _calls_to_leave(tree)
        self._may_await = True

    def visit_Call(self, node: ast.Call) -> ast.AST:
        is_awaited = self._may_await and _waits(node) and node not in self._left
        self.generic_visit(node)
        if not is_awaited:
            return node
        call = ast.Call(ast.Name("_cloche_call"), [node.func, *node.args], node.keywords)
        return ast.copy_location(ast.Await(ast.copy_location(call, node)), node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST | list[ast.AST]:
        # A property's setter names the property, which a twin of that name would replace.
        names = {
            getattr(n, "id", "") for decorator in node.decorator_list for n in ast.walk(decorator)
        }
        if not _can_wait(node) or node.name in names:
            return self._enter(node, may_await=False)
        # It has the same name, so that tracebacks do too, until the original takes that back.
        twin = ast.copy_location(
            ast.AsyncFunctionDef(**dict(ast.iter_fields(copy.deepcopy(node)))), node
        )
        twin.decorator_list = []
        twin.args.defaults, twin.args.kw_defaults = [], [None] * len(twin.args.kwonlyargs)
        node.decorator_list.append(ast.Call(ast.Name("_cloche_pair"), [ast.Name(node.name)]))
        return [self._enter(twin, may_await=True), self._enter(node, may_await=False)]

    def visit_AsyncFunctionDef(self, node: ast.AsyncFunctionDef) -> ast.AST:
        return self._enter(node, may_await=True)

    def visit_ClassDef(self, node: ast.AST) -> ast.AST:
        return self._enter(node, may_await=False)

    visit_Lambda = visit_GeneratorExp = visit_ClassDef

    def _enter(self, scope: ast.AST, may_await: bool) -> ast.AST:
        outer, self._may_await = self._may_await, may_await
        self.generic_visit(scope)
        self._may_await = outer
        return scope
