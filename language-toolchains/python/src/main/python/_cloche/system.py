"""Makes what needs a real system sleep through the host, ask for a container, or say why not."""

import errno
import importlib
import operator
import os
import time
from collections.abc import Callable
from typing import NoReturn

import _cloche_host as host

LIBRARY = "/lib/python3.14"

PROCESS_FUNCTIONS = """
    fork forkpty execl execle execlp execlpe execv execve execvp execvpe popen posix_spawn
    posix_spawnp spawnl spawnle spawnlp spawnlpe spawnv spawnve spawnvp spawnvpe system
"""


def install() -> None:

    time.sleep = sleep
    for name in PROCESS_FUNCTIONS.split():
        setattr(os, name, needing_container(f"os.{name}"))
    _replace("subprocess", "Popen.__init__", needing_container("subprocess"))
    _replace("threading", "_start_joinable_thread", _refuse_thread)
    for name in ("socket.__init__", "getaddrinfo", "gethostbyname", "socketpair"):
        _replace("socket", name, _refuse_network)


def sleep(seconds: float, /) -> None:
    """Suspends execution for the given number of seconds."""
    if not isinstance(seconds, float):
        seconds = operator.index(seconds)
    if not seconds >= 0:
        raise ValueError("sleep length must be non-negative")
    host.sleep(float(seconds))


def needing_container(what: str) -> Callable[..., NoReturn]:
    def stand_in(*args: object, **kwargs: object) -> NoReturn:
        host.needs_container(what.encode())

    return stand_in


def _refuse_thread(*args: object, **kwargs: object) -> NoReturn:
    raise RuntimeError("can't start new thread: an isolate has one. Use asyncio, or a plain loop.")


def _refuse_network(*args: object, **kwargs: object) -> NoReturn:
    raise OSError(errno.ENETUNREACH, "An isolate has no sockets")


def _replace(module: str, path: str, replacement: object) -> None:
    owner_name, _, name = path.rpartition(".")
    owner = importlib.import_module(module)
    setattr(getattr(owner, owner_name) if owner_name else owner, name, replacement)
