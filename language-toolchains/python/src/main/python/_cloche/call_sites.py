"""Tells from a program's bytecode whether it goes on to await what a call returns."""

import dis
import enum
import functools
import itertools
from types import CodeType, FrameType

# Code that names one of these may await what it has not awaited where it was made.
COMBINATORS = frozenset(
    {"as_completed", "create_task", "ensure_future", "gather", "shield", "wait", "wait_for"}
    | {"run_coroutine_threadsafe", "start_soon", "iscoroutine", "isawaitable"}
)
_STORES = ("STORE_FAST", "STORE_NAME")

# What follows a load that hands a variable on as it is.
_HANDING_ON = ("RETURN_", "YIELD_", "STORE_", "BUILD_", "LIST_", "SET_ADD", "MAP_ADD")


class Use(enum.Enum):
    AWAITED = enum.auto()
    PLAIN = enum.auto()
    UNKNOWN = enum.auto()


def use_of_result(caller: FrameType) -> Use:
    return _use_at(caller.f_code, caller.f_lasti)


@functools.lru_cache(maxsize=256)
def _use_at(code: CodeType, offset: int) -> Use:
    # Reading all the instructions is slow, and most calls are awaited at once.
    following = next(op for op in code.co_code[offset + 2 :: 2] if op != dis.opmap["CACHE"])
    if following == dis.opmap["GET_AWAITABLE"]:
        return Use.AWAITED
    instructions = list(dis.get_instructions(code))
    use = next(each for each in instructions if each.offset > offset)
    if use.opname in ("POP_TOP", "UNPACK_SEQUENCE"):
        return Use.PLAIN
    if not use.opname.startswith(_STORES) or not COMBINATORS.isdisjoint(code.co_names):
        return Use.UNKNOWN
    variable = _names_in(use)[0]
    is_shared = any(
        isinstance(inner, CodeType) and variable in inner.co_names for inner in code.co_consts
    )
    return Use.UNKNOWN if is_shared or _may_be_awaited(variable, instructions) else Use.PLAIN


def _names_in(instruction: dis.Instruction) -> tuple[object, ...]:
    return instruction.argval if type(instruction.argval) is tuple else (instruction.argval,)


def _may_be_awaited(variable: object, instructions: list[dis.Instruction]) -> bool:
    awaits = [_span_of(each) for each in instructions if each.opname == "GET_AWAITABLE"]
    for load, following in itertools.pairwise(instructions):
        if "LOAD_" not in load.opname or variable not in _names_in(load):
            continue
        if following.opname in ("LOAD_ATTR", "LOAD_CONST", "LOAD_SMALL_INT"):
            continue
        start, end = _span_of(load)
        if following.opname.startswith(_HANDING_ON) or any(
            first <= start and end <= last for first, last in awaits
        ):
            return True
        if following.opname == "CALL" and any(each.argval == "append" for each in instructions):
            return True
    return False


def _span_of(instruction: dis.Instruction) -> tuple[tuple[int, int], tuple[int, int]]:
    line, end_line, column, end_column = (place or 0 for place in instruction.positions or [0] * 4)
    return (line, column), (end_line, end_column)
