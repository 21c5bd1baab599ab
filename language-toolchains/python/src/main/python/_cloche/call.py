"""Runs one call. The host's entries are `start`, `resume` and `check`.

Each returns how many seconds to wait, or None once it has reported how the call ended.
"""

import asyncio
import atexit
import contextlib
import gc
import io
import logging
import os
import random
import sys
import time
import zipfile
from importlib.machinery import ModuleSpec
from typing import Any

import _cloche_host as host

from . import bindings, errors, values
from .loop import EventLoop
from .program import MAIN_FILE, Program

WORK = "/work"

_main = sys.modules["__main__"]
_task: asyncio.Task[object] | None = None


def start(source: bytes, input_json: bytes, setup_json: bytes) -> float | None:
    global _task
    try:
        _enter(input_json, setup_json)
        outcome = Program(source.decode()).run(vars(_main))
        if not asyncio.iscoroutine(outcome):
            return _end(outcome)
        _task = EventLoop().create_task(outcome)
    except BaseException as error:
        return _end(None, error)
    return resume()


def check(source: bytes) -> None:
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
        value = _task.result()
    except BaseException as error:
        return _end(None, error)
    return _end(value)


def rehearse() -> None:
    """Lets the interpreter specialise this path before the snapshot, and not in every call."""
    for _ in range(16):
        start(b"import json\njson.dumps([n for n in (1, 2)])", b"null", b"")
    del vars(_main)["json"]


def _enter(input_json: bytes, setup_json: bytes) -> None:
    """Sets all that must not come from the snapshot."""
    random.seed(int.from_bytes(os.urandom(16)))
    logging._startTime = time.time_ns()  # pyright: ignore[reportAttributeAccessIssue]
    vars(_main).update(__file__=MAIN_FILE, inputs=values.decode(input_json))
    sys.argv[:] = ["main.py"]
    if setup_json:
        arguments, environment, has_files, function_names = values.decode(setup_json)
        bindings.install(function_names)
        sys.argv += arguments
        os.environ.update(environment)
        if has_files:
            _let_files_shadow_modules()


def _let_files_shadow_modules() -> None:
    """A job's own `statistics.py` wins over the library's, which is imported already."""
    for name in os.listdir(WORK):
        module = name.removesuffix(".py")
        spec = getattr(sys.modules.get(module), "__spec__", None)
        is_module = module != name or os.path.exists(f"{WORK}/{name}/__init__.py")
        if isinstance(spec, ModuleSpec) and spec.has_location and is_module:
            for loaded in [key for key in sys.modules if key.partition(".")[0] == module]:
                del sys.modules[loaded]


def _end(value: object, error: BaseException | None = None) -> None:
    global _task
    _task = None
    if isinstance(error, SystemExit) and not isinstance(error.code, int | None):
        print(error.code, file=sys.stderr)
        error = SystemExit(1)
    atexit._run_exitfuncs()
    _flush_files()
    if isinstance(error, SystemExit):
        assert isinstance(error.code, int | None)
        return host.exit(max(-(2**31), min(error.code or 0, 2**31 - 1)))
    if error is not None:
        return host.fail(errors.report(error))
    try:
        encoded = values.encode(value)
    except Exception as problem:
        return host.fail(errors.report(problem))
    return host.finish(encoded)


def _flush_files() -> None:
    """Programs leave files open, and count on the interpreter's shutdown to flush them."""
    files: list[Any] = [sys.stdout, sys.stderr]
    if host.has_writable_files(None):
        files += _instances_of(io.IOBase)
        _try_each("flush", files)
        # Compressors and archives write their endings only when closed.
        _try_each("close", [file for file in files if type(file).__module__ != "_io"])
        _try_each("close", _instances_of(zipfile.ZipFile))
    _try_each("flush", files)


def _instances_of(kind: type) -> list[Any]:
    return [item for item in gc.get_objects() if issubclass(type(item), kind)]


def _try_each(method: str, files: list[Any]) -> None:
    for file in files:
        with contextlib.suppress(Exception):
            getattr(file, method)()
