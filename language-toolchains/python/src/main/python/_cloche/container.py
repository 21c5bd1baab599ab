"""Runs a job on a container's own Python, 3.10 or later, as the host's Launcher class describes."""

import builtins
import json
import sys
from collections.abc import Coroutine
from pathlib import Path
from typing import NoReturn

from . import errors, values
from .program import MAIN_FILE, Program


class _Binding:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, member: str) -> "_Binding":  # noqa: UP037
        return self

    def __call__(self, *args: object, **kwargs: object) -> NoReturn:
        raise RuntimeError(f"{self._name} is a binding, and only an isolate can call those.")


def launch() -> None:
    folder = Path(sys.path.pop())
    sys.argv[:2] = ["main.py"]
    job = json.loads((folder / "job.json").read_bytes())
    names = vars(sys.modules["__main__"])
    del names["sys"]
    names.update(__file__=MAIN_FILE, inputs=values.decode(job["input"].encode()))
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
    if hasattr(value, "tolist") and not isinstance(value, memoryview):
        value = value.tolist()  # pyright: ignore[reportAttributeAccessIssue]
    try:
        return values.encode(value)
    except TypeError:
        if code.rstrip().endswith(")"):
            return b"null"
        raise
