"""Runs one call. The host's entries are the public functions that CPython.java lists.

Each returns how many seconds to wait, or None once it has reported how the call ended.
"""

import asyncio
import atexit
import contextlib
import gc
import io
import logging
import math
import os
import sys
import time
import zipfile
from collections.abc import Callable
from typing import Any

import _cloche_host as host

from . import (
    bindings,
    clock,
    errors,
    outputs,
    pending,
    prepared,
    program,
    randomness,
    replies,
    scheduler,
    thread_endings,
    values,
)
from .loop import EventLoop
from .program import Program

_main = sys.modules["__main__"]
_task: asyncio.Task[object] | None = None

# Whether other calls may follow this one. They share a loop, since asyncio's objects keep to one.
_lasts = False
_loop: EventLoop | None = None
_last_inputs: object = None
_given_environment: dict[str, str] = {}


def start(source: bytes, input_json: bytes, setup_json: bytes) -> float | None:
    return _run(lambda: _run_source(source, input_json), setup_json, lasts=False)


def start_script(source: bytes, input_json: bytes, setup_json: bytes, path: bytes) -> float | None:
    def main() -> object:
        program.become_script(path.decode())
        return _run_source(source, input_json)

    return _run(main, setup_json, lasts=False)


def start_cell(source: bytes, input_json: bytes, setup_json: bytes) -> float | None:
    program.name_next_cell()
    return _run(lambda: _run_source(source, input_json), setup_json, lasts=True)


def load(source: bytes, input_json: bytes, setup_json: bytes) -> float | None:
    return _run(lambda: prepared.without_value(_run_source(source, input_json)), setup_json, True)


def call(name: bytes, arguments_json: bytes, setup_json: bytes) -> float | None:
    return _run(lambda: prepared.call(name.decode(), arguments_json), setup_json, lasts=False)


def batch(name: bytes, unused_json: bytes, setup_json: bytes) -> float | None:
    return _run(lambda: prepared.run_batch(name.decode()), setup_json, lasts=False)


def check(source: bytes, input_json: bytes, setup_json: bytes) -> None:
    """Compiles a program, and runs none of it."""
    try:
        Program(source.decode())
    except Exception as error:
        return host.fail(errors.report(error))
    return host.finish(b"null")


def resume() -> float | None:
    assert _task is not None
    loop = _task.get_loop()
    assert isinstance(loop, EventLoop)
    try:
        wait = loop.run_until_idle(_task)
        if wait is not None:
            return wait
        # What the top level has set, such as a decimal context, lasts as it does without `await`.
        for variable, held in _task.get_context().items():
            variable.set(held)
        value = _task.result()
    except BaseException as error:
        return _end(None, error)
    return _end(value)


def rehearse() -> None:
    """Lets the interpreter specialise this path before the snapshot, and not in every call."""
    for _ in range(16):
        start(b"import json\njson.dumps([n for n in (1, 2)])", b"null", b"")
    del vars(_main)["json"]


def _run(main: Callable[[], object], setup_json: bytes, lasts: bool) -> float | None:
    """Starts a call, whose value is what `main` returns, or what its coroutine will."""
    global _task, _lasts, _loop
    _lasts = lasts
    try:
        _enter(setup_json)
        outcome = main()
        if not asyncio.iscoroutine(outcome):
            return _end(outcome)
        if _loop is None or _loop.is_closed():
            _loop = EventLoop()
        _task = _loop.create_task(outcome)
    except BaseException as error:
        return _end(None, error)
    return resume()


def _run_source(source: bytes, input_json: bytes) -> object:
    global _last_inputs
    names = vars(_main)
    names["__file__"] = program.main_file
    # A session's own variable named `inputs` outlasts the calls that bring none.
    if input_json != b"null" or names.get("inputs", _last_inputs) is _last_inputs:
        names["inputs"] = _last_inputs = values.decode(input_json)
    return Program(source.decode()).run(names)


def _enter(setup_json: bytes) -> None:
    """Sets all that must not come from the snapshot, or from an earlier call."""
    randomness.renew()
    logging._startTime = time.time_ns()  # pyright: ignore[reportAttributeAccessIssue]
    sys.argv[:] = ["main.py"]
    program.rewrite = None
    while _given_environment:
        name, value = _given_environment.popitem()
        if os.environ.get(name) == value:
            del os.environ[name]
            _apply_variable(name, "")
    if setup_json:
        arguments, environment, has_files, function_names, tools, *_ = values.decode(setup_json)
        if tools:
            from . import awaiting

            program.rewrite = awaiting.rewriter_for(tools)
        bindings.install(function_names)
        sys.argv += arguments
        os.environ.update(environment)
        _given_environment.update(environment)
        for name, value in environment.items():
            _apply_variable(name, value)
        if has_files:
            program.let_files_shadow_modules()


def _apply_variable(name: str, value: str) -> None:
    if name == "TZ":
        clock.use_zone(value)
    elif name == "CLOCHE_DECIMALS":
        values.use_floats(value == "float")


def _end(value: object, error: BaseException | None = None) -> None:
    global _task
    _task = None
    if isinstance(error, SystemExit) and not isinstance(error.code, int | None):
        print(error.code, file=sys.stderr)
        error = SystemExit(1)
    if pending.unused:
        error = pending.make_unused_calls(error)
    if scheduler.is_busy():
        error = _end_threads(error)
    if _lasts:
        _drop_unfinished_work(has_failed=error is not None)
    else:
        atexit._run_exitfuncs()
    encoded = b"null"
    try:
        if error is None or isinstance(error, SystemExit):
            encoded = outputs.finish(value)
    except Exception as problem:
        error = problem
    if error is not None:
        with contextlib.suppress(Exception):
            outputs.close_figures()
    _flush_files()
    if isinstance(error, SystemExit):
        assert isinstance(error.code, int | None)
        host.exit(max(-(2**31), min(error.code or 0, 2**31 - 1)))
    if error is not None:
        return host.fail(errors.report(error))
    return host.finish(encoded)


def _end_threads(error: BaseException | None) -> BaseException | None:
    """Returns the call's error, which waiting for its threads may raise."""
    try:
        if scheduler.others and (error is None or isinstance(error, SystemExit)):
            thread_endings.await_threads(_lasts)
    except BaseException as problem:
        error = problem
    scheduler.alarm.due = math.inf
    thread_endings.stop_threads(_lasts)
    return error


def _drop_unfinished_work(has_failed: bool) -> None:
    """Nothing that this call began may run in the next."""
    if has_failed and _loop is not None and not _loop.is_closed():
        _loop.abandon_tasks()
    replies.forget()
    if host.has_read_stdin(None):
        _forget_stdin(sys.__stdin__)


def _forget_stdin(stream: Any) -> None:
    """Empties both buffers in place, since the program may hold either object."""
    with contextlib.suppress(Exception):
        stream.buffer.__init__(stream.buffer.raw)
        stream.__init__(stream.buffer, stream.encoding, stream.errors, "\n")


def _flush_files() -> None:
    """Programs leave files open, and count on the interpreter's shutdown to flush them."""
    files: list[Any] = [sys.stdout, sys.stderr]
    if host.has_writable_files(None):
        files += _instances_of(io.IOBase)
        _try_each("flush", files)
        if not _lasts:
            # Compressors and archives write their endings only when closed.
            _try_each("close", [file for file in files if type(file).__module__ != "_io"])
            _try_each("close", _instances_of(zipfile.ZipFile))
    _try_each("flush", files)


def _instances_of(kind: type) -> list[Any]:
    return [item for item in gc.get_objects() if issubclass(type(item), kind)]


def _try_each(method: str, files: list[Any]) -> None:
    for file in files:
        try:  # noqa: SIM105 - `suppress` would cost every call a twentieth of its time.
            getattr(file, method)()
        except Exception:
            pass
