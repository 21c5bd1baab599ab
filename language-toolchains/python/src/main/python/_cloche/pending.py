"""The result of a binding's call in an event loop, where the program may or may not await it."""

import json
import operator
import weakref
from collections.abc import Callable, Coroutine, Generator
from typing import Any

_UNSET = object()

# Those that the program has neither awaited nor read, in order. It still means them to be made.
unused: "weakref.WeakValueDictionary[int, Pending]" = weakref.WeakValueDictionary()


class Pending(Coroutine[Any, Any, Any]):
    """Awaited, it is a coroutine. Used as data, it waits for the answer and then acts as that."""

    def __init__(
        self, later: Callable[[], Coroutine[Any, Any, Any]], now: Callable[[], Any]
    ) -> None:
        self._later = later
        self._now = now
        self._coroutine: Coroutine[Any, Any, Any] | None = None
        self._value: Any = _UNSET
        self._is_unused = True
        unused[id(self)] = self

    def __del__(self) -> None:
        if self._is_unused:
            self.__cloche_value__()

    def _note_use(self) -> None:
        self._is_unused = False
        unused.pop(id(self), None)

    def __cloche_value__(self) -> Any:
        self._note_use()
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
        self._note_use()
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
        if isinstance(other, Pending) and (self is other or self._coroutine or other._coroutine):
            return self is other
        return self.__cloche_value__() == other

    __hash__ = object.__hash__


def make_unused_calls(error: BaseException | None) -> BaseException | None:
    """Makes them as the program ends, unless it has failed. Returns its error."""
    for call in list(unused.values()):
        call._note_use()
        try:
            if error is None:
                call.__cloche_value__()
        except Exception as problem:
            error = problem
    return error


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
