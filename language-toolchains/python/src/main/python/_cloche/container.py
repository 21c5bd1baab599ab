"""Runs a job on a container's own Python, 3.10 or later, as the host's Launcher class describes."""

import ast
import builtins
import json
import sys
from collections.abc import Coroutine
from pathlib import Path
from typing import NoReturn

from . import errors, program, values
from .program import WORK, Program, let_files_shadow_modules


class _Binding:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, member: str) -> "_Binding":
        return self

    def __call__(self, *args: object, **kwargs: object) -> NoReturn:
        raise RuntimeError(f"{self._name} is a binding, and only an isolate can call those.")


def launch() -> None:
    # The job's own `token.py` must not be found until the launcher has its modules.
    folder = Path(sys.path[0])
    sys.path[0] = WORK
    let_files_shadow_modules()
    sys.argv[:2] = ["main.py"]
    job = json.loads((folder / "job.json").read_bytes())
    if job["scriptPath"]:
        program.become_script(job["scriptPath"])
    names = vars(sys.modules["__main__"])
    del names["sys"]
    names.update(__file__=program.main_file, inputs=values.decode(job["input"].encode()))
    builtins.__dict__["display"] = print
    for name in job["bindings"]:
        setattr(builtins, name, getattr(builtins, name, _Binding(name)))
    try:
        value = _run(job["code"], names)
        (folder / "out/value").write_bytes(_encode(value, job["code"]))
    except SystemExit:
        raise
    except BaseException as error:
        (folder / "out/error").write_bytes(errors.report(error))
        sys.exit(1)


def _run(code: str, names: dict[str, object]) -> object:
    value = Program(code).run(names)
    if not isinstance(value, Coroutine):
        return value
    import asyncio

    return asyncio.run(value)


def _encode(value: object, code: str) -> bytes:
    """A call that is made for its effect, such as to start a process, returns what it likes."""
    try:
        return values.encode(value)
    except TypeError:
        # Nothing returns a dictionary by the way, so its fault is worth reporting.
        if _ends_in_call(code) and not isinstance(value, dict):
            return b"null"
        raise


def _ends_in_call(code: str) -> bool:
    last = ast.parse(code).body[-1]
    return isinstance(last, ast.Expr) and isinstance(last.value, ast.Call | ast.Await)
