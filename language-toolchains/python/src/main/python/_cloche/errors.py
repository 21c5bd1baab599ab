"""Describes an uncaught error to the host, with the program's own frames and none of ours."""

import json
import os
import sys
from traceback import StackSummary, TracebackException
from types import TracebackType

import _cloche_host as host

from . import hints, program

MAX_TEXT = 8000
MAX_FRAMES = 60

_NOT_OWN = (os.path.dirname(json.__path__[0]), os.path.dirname(__file__), "<frozen ")


def report(error: BaseException) -> bytes:
    """The JSON that the host's `fail` takes."""
    fields: dict[str, object] = {"name": type(error).__name__[:MAX_TEXT]}
    try:
        left_out = _shorten_traceback(error)
        summary = TracebackException.from_exception(error, limit=-MAX_FRAMES, lookup_lines=False)
        _keep_own_frames(summary)
        fields["message"] = _message_of(error)[:MAX_TEXT]
        fields["line"] = _line_of(error, summary)
        fields["stack"] = ("".join(summary.format()).rstrip() + left_out)[-MAX_TEXT:]
    except Exception:
        fields.setdefault("message", "The program raised an error that cannot be described.")
    return json.dumps(fields).encode()


def _shorten_traceback(error: BaseException) -> str:
    """Describing each frame of a runaway recursion would take more fuel than the program did."""
    links: list[TracebackType] = []
    link = error.__traceback__
    while link is not None:
        links.append(link)
        link = link.tb_next
    if len(links) <= MAX_FRAMES:
        return ""
    links[MAX_FRAMES // 2 - 1].tb_next = links[-MAX_FRAMES // 2]
    return f"\n[{len(links) - MAX_FRAMES} frames in the middle of the traceback are left out]"


def _keep_own_frames(summary: TracebackException) -> None:
    pending = [summary]
    while pending:
        current = pending.pop()
        frames = [frame for frame in current.stack if _is_own(frame.filename)]
        current.stack = StackSummary.from_list(frames)
        related = [current.__cause__, current.__context__, *(current.exceptions or [])]
        pending += [other for other in related if other is not None]


def _is_own(filename: str) -> bool:
    return "/site-packages/" in filename or not filename.startswith(_NOT_OWN)


def _message_of(error: BaseException) -> str:
    if isinstance(error, SyntaxError) and error.msg:
        return error.msg
    if isinstance(error, ModuleNotFoundError) and _is_package(error.name):
        return f"{error}. {host.advice_on_missing_module(None).decode()}"
    return str(error) + hints.hint_for(error)


def _is_package(name: str | None) -> bool:
    return name is not None and "." not in name and name not in sys.stdlib_module_names


def _line_of(error: BaseException, summary: TracebackException) -> int | None:
    if isinstance(error, SyntaxError) and error.filename == program.current_file:
        return error.lineno
    lines = [frame.lineno for frame in summary.stack if frame.filename == program.current_file]
    return lines[-1] if lines else None
