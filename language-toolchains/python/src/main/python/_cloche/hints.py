"""Adds to an error's message what its program's author needs to mend it."""

import ast
import itertools
import linecache
import traceback
from types import FrameType

MAX_KEYS = 30


def hint_for(error: BaseException) -> str:
    """Some sentences that follow the message, or nothing."""
    if isinstance(error, AttributeError) and type(error.obj) is dict:
        keys = _keys_of(error.obj)
        is_key = error.name in error.obj
        return f". Write [{error.name!r}] to read a dict." if is_key else f". {keys}"
    if type(error) is KeyError and type(mapping := _subscripted_by(error)) is dict:
        return f". {_keys_of(mapping)}"
    if type(error) is RuntimeError and "ffi_prep_closure" in str(error):
        return ". In an isolate, ctypes cannot call back into Python."
    return ""


def _keys_of(mapping: dict[object, object]) -> str:
    keys = [repr(key)[:40] for key in itertools.islice(mapping, MAX_KEYS)]
    more = ", ..." if len(mapping) > MAX_KEYS else ""
    return f"The dict has the keys {', '.join(keys)}{more}." if keys else "The dict is empty."


def _subscripted_by(error: KeyError) -> object:
    """The value of `a` in the `a[b]` that failed, if that can be read again without any effect."""
    try:
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        place = traceback.extract_tb(error.__traceback__)[-1]
        line = linecache.getline(place.filename, place.lineno or 0).encode()
        failed = ast.parse(line[place.colno : place.end_colno], mode="eval").body
        return _read(failed.value, frame) if isinstance(failed, ast.Subscript) else None
    except (LookupError, SyntaxError, TypeError, ValueError):
        return None


def _read(node: ast.expr, frame: FrameType) -> object:
    match node:
        case ast.Name(id=name):
            return frame.f_locals[name] if name in frame.f_locals else frame.f_globals[name]
        case ast.Attribute(value=owner, attr=name):
            return vars(_read(owner, frame))[name]
        case ast.Subscript(value=owner, slice=key):
            container = _read(owner, frame)
            if type(container) in (dict, list, tuple):
                return container[_read(key, frame)]  # pyright: ignore[reportIndexIssue]
    return ast.literal_eval(node)
