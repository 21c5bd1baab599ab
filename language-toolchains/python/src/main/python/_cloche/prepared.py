"""The functions of a prepared program."""

import inspect
import sys
from collections.abc import Awaitable, Callable
from types import CoroutineType

import _cloche_host as host

from . import errors, values

type Function = Callable[..., object]


def without_value(outcome: object) -> object:
    """Takes what the program's top level returned. Loading waits for it, and has no value."""

    async def wait(awaitable: Awaitable[object]) -> None:
        await awaitable

    return wait(outcome) if inspect.iscoroutine(outcome) else None


def call(name: str, arguments_json: bytes) -> object:
    return _function_named(name)(*values.decode(arguments_json))


def run_batch(name: str) -> object:
    """Reports an outcome for each row. There is no event loop until a row needs one."""
    transform = _function_named(name)
    first = _run_until_coroutine(transform)
    return first and _run_batch_awaiting(transform, first)


async def _run_batch_awaiting(transform: Function, pending: Awaitable[object] | None) -> None:
    while pending is not None:
        try:
            host.finish(values.encode(await pending))
        except Exception as error:
            host.fail(errors.report(error))
        pending = _run_until_coroutine(transform)


def _run_until_coroutine(transform: Function) -> Awaitable[object] | None:
    """Goes by what is returned, since a decorator hides that a function is `async`."""
    while (row := host.next_row(None)) is not None:
        try:
            value = transform(values.decode(row))
            if type(value) is CoroutineType:
                return value
            host.finish(values.encode(value))
        except Exception as error:
            host.fail(errors.report(error))
    return None


def _function_named(name: str) -> Function:
    names = vars(sys.modules["__main__"])
    function = names.get(name)
    if callable(function):
        return function
    known = ", ".join(key for key, value in names.items() if inspect.isfunction(value)) or "none"
    raise NameError(f"The program has no function named {name}. It has: {known}.")
