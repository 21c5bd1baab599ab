"""What a program calls once awaiting.py has rewritten it."""

import asyncio
import builtins
import sys
from collections.abc import Awaitable, Callable, Coroutine, Generator
from dataclasses import dataclass
from types import FunctionType, MethodType, coroutine
from typing import Any, cast

from .bindings import Function

type Work = Coroutine[Any, Any, Any]
type Driver = Callable[[Work], Work]

_TWIN = "_cloche_twin"


@dataclass
class _Stopped:
    """Carries a StopIteration out of a twin, which as a coroutine cannot raise one."""

    error: BaseException | None


def install() -> None:
    builtins.__dict__.update(
        _cloche_call=_call,
        _cloche_pair=_pair,
        _cloche_stopped=lambda: _Stopped(sys.exception()),
        _cloche_value=_value_of,
    )


async def outside_the_loop(program: Work) -> Any:
    """Runs code that was written to block. It sees no event loop, and yields what needs one."""
    loop = asyncio.get_running_loop()
    task: Any = asyncio.current_task()
    advance: Callable[[Any], Work] = program.send
    outcome = None
    while True:
        asyncio._leave_task(loop, task)
        asyncio._set_running_loop(None)
        try:
            work = advance(cast(Any, outcome))
        except StopIteration as end:
            return end.value
        finally:
            asyncio._set_running_loop(loop)
            asyncio._enter_task(loop, task)
        try:
            advance, outcome = program.send, await work
        except BaseException as error:
            advance, outcome = program.throw, error


def _call(callee: Any, /, *args: Any, **kwargs: Any) -> Awaitable[Any]:
    is_in_loop = asyncio._get_running_loop() is not None
    if isinstance(callee, Function):
        work = callee.awaitable(*args, **kwargs)
        return work if is_in_loop else _handed_to_the_loop(work)
    if callee is asyncio.run and not is_in_loop:
        return _handed_to_the_loop(_run(*args))
    function = callee.__func__ if isinstance(callee, MethodType) else callee
    # A wrapper may have copied the attributes of the function that has the twin.
    original, twin = getattr(function, _TWIN, (None, None))
    if twin is None or original is not function:
        return _ready(callee(*args, **kwargs))
    receiver = (callee.__self__,) if isinstance(callee, MethodType) else ()
    return twin(*receiver, *args, **kwargs)


@coroutine
def _handed_to_the_loop(work: Work) -> Generator[Work, Any, Any]:
    return (yield work)


async def _ready(value: Any) -> Any:
    return value


async def _run(main: Work) -> Any:
    """As `asyncio.run`, in the loop that is there already."""
    earlier = asyncio.all_tasks()
    try:
        return await asyncio.create_task(main)
    finally:
        left = [task for task in asyncio.all_tasks() - earlier if task.cancel()]
        await asyncio.gather(*left, return_exceptions=True)


def _value_of(outcome: Any) -> Any:
    if type(outcome) is _Stopped and outcome.error is not None:
        raise outcome.error
    return outcome


def _pair(twin: FunctionType) -> Callable[[FunctionType], FunctionType]:
    def attach(original: FunctionType) -> FunctionType:
        twin.__defaults__, twin.__kwdefaults__ = original.__defaults__, original.__kwdefaults__
        setattr(original, _TWIN, (original, twin))
        return original

    return attach
