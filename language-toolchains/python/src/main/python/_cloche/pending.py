"""The result of a binding's call in an event loop, where the program may or may not await it."""

import json
import operator
from collections.abc import Callable, Coroutine, Generator
from typing import Any

_UNSET = object()


class Pending(Coroutine[Any, Any, Any]):
    """Awaited, it is a coroutine. Used as data, it waits for the answer and then acts as that."""

    def __init__(
        self, later: Callable[[], Coroutine[Any, Any, Any]], now: Callable[[], Any]
    ) -> None:
        self._later = later
        self._now = now
        self._coroutine: Coroutine[Any, Any, Any] | None = None
        self._value: Any = _UNSET

    def __cloche_value__(self) -> Any:
        if self._value is _UNSET:
            if self._coroutine is not None:
                raise RuntimeError("This call is being awaited. Use what `await` gives.")
            self._value = self._now()
        return self._value

    async def _await_value(self) -> Any:
        if self._value is _UNSET:
            self._value = await self._later()
        return self._value

    def _started(self) -> Coroutine[Any, Any, Any]:
        self._coroutine = self._coroutine or self._await_value()
        return self._coroutine

    def send(self, value: Any, /) -> Any:
        return self._started().send(value)

    def throw(self, *exception: Any) -> Any:
        return self._started().throw(*exception)

    def close(self) -> None:
        self._started().close()

    def __await__(self) -> Generator[Any, Any, Any]:
        return self._started().__await__()

    def __getattr__(self, name: str) -> Any:
        # asyncio probes for these.
        if name.startswith(("_", "cr_", "gi_")):
            raise AttributeError(name)
        return getattr(self.__cloche_value__(), name)

    def __repr__(self) -> str:
        is_under_way = self._coroutine is not None and self._value is _UNSET
        return "<a binding's call>" if is_under_way else repr(self.__cloche_value__())

    def __eq__(self, other: object) -> bool:
        return self is other if isinstance(other, Pending) else self.__cloche_value__() == other

    __hash__ = object.__hash__


def _delegate(name: str, operation: Callable[..., object], is_reflected: bool = False) -> None:
    def method(pending: Pending, *others: object) -> object:
        value = pending.__cloche_value__()
        return operation(*others, value) if is_reflected else operation(value, *others)

    setattr(Pending, f"__{name}__", method)


def install() -> None:
    for function in (abs, bool, float, format, int, iter, len, reversed, round, str):
        _delegate(function.__name__, function)
    for name in ("contains", "getitem", "setitem", "index", "neg", "lt", "le", "gt", "ge"):
        _delegate(name, getattr(operator, name))
    for name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow"):
        _delegate(name, getattr(operator, name))
        _delegate(f"r{name}", getattr(operator, name), is_reflected=True)
    refuse = json.JSONEncoder.default

    def default(self: json.JSONEncoder, o: object) -> object:
        return o.__cloche_value__() if isinstance(o, Pending) else refuse(self, o)

    json.JSONEncoder.default = default
