"""A workspace's interpreter. It runs cells until it is killed, as the host's Launcher describes."""

import asyncio
import contextlib
import os
import sys
from collections.abc import Iterator
from typing import NoReturn

from . import container, program


def serve(home: str) -> NoReturn:
    with (
        open(f"{home}/cells") as cells,
        open(f"{home}/endings", "w", buffering=1) as endings,
        asyncio.Runner() as loop,
    ):
        container.enter_working_directory()
        # A cell that forks must not leave two interpreters.
        pid = os.getpid()
        for line in cells:
            folder = line.rstrip("\n")
            with _streams_of(folder):
                status = _run(folder, loop)
            if os.getpid() != pid:
                os._exit(status)
            print(status, folder, file=endings)
    sys.exit(1)


def _run(folder: str, loop: asyncio.Runner) -> int:
    job = container.read_job(folder)
    sys.argv = ["main.py", *job["args"]]
    if job["directory"]:
        os.chdir(job["directory"])
        container.enter_working_directory()
    program.name_next_cell()
    disconnect = container.connect_bindings(folder, job)
    try:
        with _environment(dict(job["env"])):
            return container.run(folder, job, loop.run)
    except SystemExit as ending:
        if isinstance(ending.code, int | None):
            return (ending.code or 0) % 256
        print(ending.code, file=sys.stderr)
        return 1
    finally:
        disconnect()


@contextlib.contextmanager
def _environment(variables: dict[str, str]) -> Iterator[None]:
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    yield
    for name in variables:
        os.environ.pop(name, None)
    os.environ.update(before)


@contextlib.contextmanager
def _streams_of(folder: str) -> Iterator[None]:
    """By descriptor, so that child processes and native code have them too."""
    _redirect(f"{folder}/stdin", f"{folder}/stdout", f"{folder}/stderr")
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    yield
    _redirect(os.devnull, os.devnull, os.devnull)


def _redirect(*paths: str) -> None:
    for descriptor, path in enumerate(paths):
        opened = os.open(path, os.O_WRONLY if descriptor else os.O_RDONLY)
        os.dup2(opened, descriptor)
        os.close(opened)
