"""Stands in for a module that cannot work in an isolate. It imports, and using it raises."""

import errno
from typing import Any, NoReturn


class _Unusable(type):
    """A stand-in is a class, since a program may subclass it before it first uses it."""

    _message: str

    def __call__(cls, *args: object, **kwargs: object) -> NoReturn:
        raise OSError(errno.ENOSYS, cls._message)

    def __getattr__(cls, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return cls


def stand_in(namespace: dict[str, Any], reason: str) -> None:
    module = namespace["__name__"]

    def attribute(name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        if name.lower().endswith("error"):
            return OSError
        return _Unusable(name, (), {"_message": f"{module}.{name} cannot work here: {reason}"})

    namespace["__getattr__"] = attribute
