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
_TESTS = ("IS_OP", "POP_JUMP_IF_NONE", "POP_JUMP_IF_NOT_NONE")
_DATA_TYPES = ("bool", "bytes", "dict", "float", "int", "list", "str")
_STORES = ("STORE_FAST", "STORE_NAME")

# What follows a load that hands a variable on as it is.
_HANDING_ON = ("RETURN_", "YIELD_", "STORE_", "BUILD_", "LIST_", "SET_ADD", "MAP_ADD")


class Use(enum.Enum):
    AWAITED = enum.auto()
    PLAIN = enum.auto()
    UNKNOWN = enum.auto()
    RETURNED = enum.auto()


def use_of_result(caller: FrameType) -> Use:
    use = _use_at(caller.f_code, caller.f_lasti)
    frame: FrameType | None = caller
    while use is Use.RETURNED:
        frame = frame and frame.f_back
        if frame is None or frame.f_globals.get("__name__", "").startswith(
            ("asyncio.", "_cloche.")
        ):
            return Use.PLAIN
        use = _use_at(frame.f_code, frame.f_lasti)
        # The call may have come by way of C, as in `tasks.extend(map(call, rows))`.
        is_dropped = _opcode_after(frame.f_code, frame.f_lasti) == dis.opmap["POP_TOP"]
        if is_dropped and _names_combinator(frame.f_code):
            return Use.UNKNOWN
    return use


def _names_combinator(code: CodeType) -> bool:
    return not COMBINATORS.isdisjoint(code.co_names)


def _opcode_after(code: CodeType, offset: int) -> int:
    return next(op for op in code.co_code[offset + 2 :: 2] if op != dis.opmap["CACHE"])


@functools.lru_cache(maxsize=256)
def _use_at(code: CodeType, offset: int) -> Use:
    # Reading all the instructions is slow, and most calls are awaited at once.
    if _opcode_after(code, offset) == dis.opmap["GET_AWAITABLE"]:
        return Use.AWAITED
    instructions = list(dis.get_instructions(code))
    rest = [each for each in instructions if each.offset > offset]
    if code.co_code[offset] == dis.opmap["SEND"]:
        end = next(each.argval for each in instructions if each.offset == offset)
        rest = [each for each in rest if each.offset >= end and each.opname != "END_SEND"]
    use = rest[0]
    if use.opname == "RETURN_VALUE":
        return Use.RETURNED
    if use.opname in ("POP_TOP", "UNPACK_SEQUENCE") or _is_test(rest, code):
        return Use.PLAIN
    if not use.opname.startswith(_STORES):
        return Use.UNKNOWN
    variable = _names_in(use)[0]
    if any(
        "LOAD_" in load.opname and _names_in(load)[-1] == variable and _is_test(rest[i + 1 :], code)
        for i, load in enumerate(rest)
    ) and not _is_awaited_bare(variable, rest):
        return Use.PLAIN
    if _names_combinator(code):
        return Use.UNKNOWN
    is_shared = any(
        isinstance(inner, CodeType) and variable in inner.co_names for inner in code.co_consts
    )
    return Use.UNKNOWN if is_shared or _may_be_awaited(variable, instructions) else Use.PLAIN


def _is_test(rest: list[dis.Instruction], code: CodeType) -> bool:
    """Whether these ask what a value is. No stand-in for the value could answer `is` rightly."""
    first, second = [*(each.opname for each in rest[:2]), "", ""][:2]
    if first.startswith(("LOAD_GLOBAL", "LOAD_NAME")) and second == "CALL":
        return "isinstance" in code.co_names and rest[0].argval in _DATA_TYPES
    return first in _TESTS or (first == "LOAD_CONST" and second in _TESTS)


def _is_awaited_bare(variable: object, instructions: list[dis.Instruction]) -> bool:
    return any(
        variable in _names_in(load) and following.opname == "GET_AWAITABLE"
        for load, following in itertools.pairwise(instructions)
    )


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
