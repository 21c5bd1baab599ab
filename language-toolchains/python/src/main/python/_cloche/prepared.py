"""The functions of a prepared program."""

import inspect
import sys
from collections.abc import Awaitable, Callable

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
    """Reports an outcome for each row. Only an `async` function has an event loop around it."""
    transform = _function_named(name)
    if inspect.iscoroutinefunction(transform):
        return _run_batch_awaiting(transform)
    while (row := host.next_row(None)) is not None:
        try:
            host.finish(values.encode(transform(values.decode(row))))
        except Exception as error:
            host.fail(errors.report(error))
    return None


async def _run_batch_awaiting(transform: Callable[..., Awaitable[object]]) -> None:
    while (row := host.next_row(None)) is not None:
        try:
            host.finish(values.encode(await transform(values.decode(row))))
        except Exception as error:
            host.fail(errors.report(error))


def _function_named(name: str) -> Function:
    names = vars(sys.modules["__main__"])
    function = names.get(name)
    if callable(function):
        return function
    known = ", ".join(key for key, value in names.items() if inspect.isfunction(value)) or "none"
    raise NameError(f"The program has no function named {name}. It has: {known}.")
