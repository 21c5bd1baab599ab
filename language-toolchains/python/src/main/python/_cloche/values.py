"""Values cross by copy, as JSON with the tags that the host's Value class lists."""

import base64
import dataclasses
import datetime
import enum
import json
import math
import sys
from collections import deque
from collections.abc import Callable, Iterable, Mapping, MappingView, Set
from decimal import Decimal
from pathlib import PurePath
from typing import Any
from uuid import UUID

from . import scientific

MAX_DEPTH = 500
MAX_PATH = 200
MAX_PLAIN_INTEGER = 2**63

_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
_from_json = json.JSONDecoder().decode


class _Obstacle(Exception):
    """A value that cannot cross. Its path grows as the walk unwinds."""

    path = ""


def encode(value: object) -> bytes:
    """Raises a TypeError that names the path of whatever cannot cross."""
    if value is None:
        return b"null"
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + 4 * MAX_DEPTH)
    try:
        # A lone surrogate becomes its JSON escape.
        return _to_json(_simplify(value, set())).encode(errors="backslashreplace")
    except _Obstacle as obstacle:
        path = obstacle.path[:MAX_PATH] + ("..." if len(obstacle.path) > MAX_PATH else "")
        raise TypeError(f"The value has {obstacle} at ${path}. Return plain data.") from None
    finally:
        sys.setrecursionlimit(limit)


def decode(text: bytes) -> Any:
    if text == b"null":
        return None
    value = _from_json(text.decode())
    return _revive(value) if b'{"$' in text else value


def use_floats(are_wanted: bool = True) -> None:
    _REVIVERS["$decimal"] = float if are_wanted else Decimal


def _simplify(value: Any, ancestors: set[int]) -> object:
    kind = type(value)
    if kind is str or kind is bool or value is None:
        return value
    if kind is int:
        # Decimal, unlike str, converts any number of digits.
        return value if abs(value) < MAX_PLAIN_INTEGER else {"$integer": str(Decimal(value))}
    if kind is float:
        return value if math.isfinite(value) else {"$number": json.dumps(value)}
    if kind is list or isinstance(value, tuple | list | Set | deque | range | MappingView):
        return _simplify_elements(value, ancestors)
    if kind is dict or isinstance(value, Mapping):
        return _simplify_members(value, value.items(), ancestors)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        members = [(field.name, getattr(value, field.name)) for field in dataclasses.fields(value)]
        return _simplify_members(value, members, ancestors)
    return _simplify_scalar(value, ancestors)


def _simplify_scalar(value: object, ancestors: set[int]) -> object:
    match value:
        case enum.Enum():
            return _simplify(value.value, ancestors)
        case bytes() | bytearray() | memoryview():
            return {"$bytes": base64.b64encode(value).decode()}
        case Decimal():
            if value.is_finite():
                return {"$decimal": str(value)}
            return _simplify(math.nan if value.is_nan() else float(value), ancestors)
        # The time that pandas has for a missing one is unequal to itself.
        case datetime.date() | datetime.time() if value == value:
            return value.isoformat()
        case datetime.timedelta():
            seconds = Decimal(f"{value // datetime.timedelta(microseconds=1)}e-6")
            return f"PT{seconds:f}".rstrip("0").rstrip(".") + "S"
        case str() | UUID() | PurePath():
            return str(value)
        case int():
            return _simplify(int(value), ancestors)
        case float():
            return _simplify(float(value), ancestors)
    if hasattr(type(value), "__cloche_value__"):
        return _simplify(vars(type(value))["__cloche_value__"](value), ancestors)
    plain = scientific.plain_form(value)
    if type(plain) is not type(value):
        return _simplify(plain, ancestors)
    raise _Obstacle(f"an object of type {type(value).__name__}")


def _enter(container: object, ancestors: set[int]) -> None:
    if id(container) in ancestors:
        raise _Obstacle("a cycle")
    if len(ancestors) == MAX_DEPTH:
        raise _Obstacle(f"more than {MAX_DEPTH} levels")
    ancestors.add(id(container))


def _simplify_elements(elements: Any, ancestors: set[int]) -> list[object]:
    _enter(elements, ancestors)
    simple: list[object] = []
    try:
        for element in elements:
            simple.append(_simplify(element, ancestors))
    except _Obstacle as obstacle:
        obstacle.path = f"[{len(simple)}]{obstacle.path}"
        raise
    ancestors.remove(id(elements))
    return simple


def _simplify_members(
    owner: object, members: Iterable[tuple[object, object]], ancestors: set[int]
) -> dict[str, object]:
    _enter(owner, ancestors)
    simple: dict[str, object] = {}
    for key, member in members:
        name = key if type(key) is str else _name_of(key, ancestors)
        if name in simple:
            raise _Obstacle(f"two keys that are both {name!r} as strings")
        try:
            simple[name] = _simplify(member, ancestors)
        except _Obstacle as obstacle:
            obstacle.path = f".{name}{obstacle.path}"
            raise
    ancestors.remove(id(owner))
    return {"$object": simple} if _looks_tagged(simple) else simple


def _name_of(key: Any, ancestors: set[int]) -> str:
    is_exact = type(key) is int or isinstance(key, Decimal)
    simple = str(Decimal(key)) if is_exact else _simplify(key, ancestors)
    if isinstance(simple, list | dict):
        raise _Obstacle(f"a key of type {type(key).__name__}")
    return simple if isinstance(simple, str) else json.dumps(simple)


def _looks_tagged(members: dict[str, Any]) -> bool:
    return len(members) == 1 and next(iter(members)).startswith("$")


def _revive(value: Any) -> object:
    if type(value) is list:
        return [_revive(element) for element in value]
    if type(value) is not dict:
        return value
    if _looks_tagged(value):
        ((tag, value),) = value.items()
        if tag != "$object":
            return _REVIVERS[tag](value)
    return {key: _revive(member) for key, member in value.items()}


_REVIVERS: dict[str, Callable[[str], object]] = {
    "$bytes": base64.b64decode,
    "$decimal": Decimal,
    "$integer": lambda digits: int(Decimal(digits)),
    "$number": float,
}
