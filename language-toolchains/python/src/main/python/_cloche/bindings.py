"""The job's bindings, as built-ins. A call is awaitable in an event loop, and blocks outside."""

import asyncio
import builtins
import keyword
import math
import sys
from collections.abc import Callable, Coroutine
from types import SimpleNamespace
from typing import Any

import _cloche_host as host

from . import values


class HostError(Exception):
    """A binding failed."""


class Refusal(HostError):
    """A binding, or whoever approves its calls, said no."""


class NotGranted(HostError):
    """The job has no such binding."""


_ERRORS = {error.__name__: error for error in (HostError, Refusal, NotGranted, TypeError)}

type Reply = dict[str, Any]

# Who waits for each unanswered call's reply, by its id.
_pending: dict[int, Callable[[Reply], None]] = {}

# The built-ins that are bindings, this call's or an earlier one's.
_installed_names: set[str] = set()


class Function:
    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __call__(self, *args: object, **kwargs: object) -> Any:
        if asyncio._get_running_loop() is None:
            return self.blocking(*args, **kwargs)
        return self.awaitable(*args, **kwargs)

    def blocking(self, *args: object, **kwargs: object) -> Any:
        """Waits for the answer, even inside an event loop."""
        replies: list[Reply] = []
        self._start(args, kwargs, replies.append)
        while not replies:
            host.await_reply(math.inf)
            deliver_replies()
        return _value_of(replies[0])

    def awaitable(self, *args: object, **kwargs: object) -> Coroutine[Any, Any, Any]:
        """Returns a coroutine, even outside an event loop."""
        return self._call(args, kwargs)

    async def _call(self, args: tuple[object, ...], kwargs: dict[str, object]) -> Any:
        future: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._start(args, kwargs, lambda reply: None if future.done() else future.set_result(reply))
        return _value_of(await future)

    def _start(
        self, args: object, kwargs: dict[str, object], take: Callable[[Reply], None]
    ) -> None:
        named = {_unescaped(name): value for name, value in kwargs.items()}
        request = values.encode({"name": self.__name__, "args": args, "kwargs": named})
        _pending[host.start_host_call(request)] = take


def install(function_names: list[str]) -> None:
    """Takes names such as `orders.find`. `fetch` is left to the built-in of that name."""
    installed: dict[str, Any] = {}
    for name in function_names:
        owner, _, member = name.partition(".")
        if member:
            member += "_" if keyword.iskeyword(member) else ""
            setattr(installed.setdefault(owner, SimpleNamespace()), member, Function(name))
        elif owner != "fetch":
            installed[owner] = Function(name)
    # A binding named like a built-in must not replace it for the library too.
    for name, binding in installed.items():
        if hasattr(builtins, name) and name not in _installed_names:
            setattr(sys.modules["__main__"], name, binding)
        else:
            setattr(builtins, name, binding)
            _installed_names.add(name)


def forget_calls() -> None:
    """Ids start again with each call."""
    _pending.clear()


def awaits_replies() -> bool:
    return bool(_pending)


def deliver_replies() -> None:
    while text := host.take_reply(None):
        reply = values.decode(text)
        # In a batch, a reply may be for a guest that was stopped.
        if settle := _pending.pop(reply["id"], None):
            settle(reply)


def _unescaped(name: str) -> str:
    """The stubs spell a parameter named `from` as `from_`."""
    return name[:-1] if name.endswith("_") and keyword.iskeyword(name[:-1]) else name


def _value_of(reply: Reply) -> Any:
    if error := reply.get("error"):
        raise _ERRORS[error["name"]](error["message"])
    return reply["value"]


for _name, _error in _ERRORS.items():
    setattr(builtins, _name, _error)
