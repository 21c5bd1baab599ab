"""The job's bindings, as built-ins. A call can be awaited in an event loop, and need not be."""

import asyncio
import builtins
import keyword
import sys
from collections.abc import Callable, Coroutine
from types import SimpleNamespace
from typing import Any

from . import call_sites, replies, values
from .pending import Pending
from .replies import Reply


class HostError(Exception):
    """A binding failed."""


class Refusal(HostError):
    """A binding, or whoever approves its calls, said no."""


class NotGranted(HostError):
    """The job has no such binding."""


_ERRORS = {error.__name__: error for error in (HostError, Refusal, NotGranted, TypeError)}

# The built-ins that are bindings, this call's or an earlier one's.
_installed_names: set[str] = set()


class Function:
    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __call__(self, *args: object, **kwargs: object) -> Any:
        return as_the_caller_uses(
            lambda: self._call(args, kwargs), lambda: self.blocking(*args, **kwargs)
        )

    def blocking(self, *args: object, **kwargs: object) -> Any:
        """Waits for the answer, even inside an event loop."""
        return _value_of(replies.await_one(self._request(args, kwargs)))

    def awaitable(self, *args: object, **kwargs: object) -> Coroutine[Any, Any, Any]:
        """Returns a coroutine, even outside an event loop."""
        return self._call(args, kwargs)

    async def _call(self, args: tuple[object, ...], kwargs: dict[str, object]) -> Any:
        loop = asyncio.get_running_loop()
        future: asyncio.Future[Reply] = loop.create_future()

        def take(reply: Reply) -> None:
            if not future.done():
                future.set_result(reply)
                # Another thread may have taken the reply, while the loop's own waits.
                loop._write_to_self()  # pyright: ignore[reportAttributeAccessIssue]

        replies.start(self._request(args, kwargs), take)
        return _value_of(await future)

    def _request(self, args: object, kwargs: dict[str, object]) -> bytes:
        named = {_unescaped(name): value for name, value in kwargs.items()}
        return values.encode({"name": self.__name__, "args": args, "kwargs": named})


def as_the_caller_uses(
    later: Callable[[], Coroutine[Any, Any, Any]], now: Callable[[], Any]
) -> Any:
    """Makes a call for the caller's caller: a coroutine if that awaits it, or else a value."""
    use = call_sites.use_of_result(sys._getframe(2)) if asyncio._get_running_loop() else None
    if use is call_sites.Use.AWAITED:
        return later()
    return Pending(later, now) if use is call_sites.Use.UNKNOWN else now()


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


def _unescaped(name: str) -> str:
    """The stubs spell a parameter named `from` as `from_`."""
    return name[:-1] if name.endswith("_") and keyword.iskeyword(name[:-1]) else name


def _value_of(reply: Reply) -> Any:
    if error := reply.get("error"):
        raise _ERRORS[error["name"]](error["message"])
    return reply["value"]


for _name, _error in _ERRORS.items():
    setattr(builtins, _name, _error)
