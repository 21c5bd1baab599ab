"""Makes what needs a real system ask for a container, or say why it cannot work."""

import errno
import importlib
import os
import posix
import pwd
import queue
from collections.abc import Callable
from typing import NoReturn

import _cloche_host as host

LIBRARY = "/lib/python3.14"

IDENTITIES = "getuid geteuid getgid getegid"

PROCESS_FUNCTIONS = """
    fork forkpty execl execle execlp execlpe execv execve execvp execvpe popen posix_spawn
    posix_spawnp spawnl spawnle spawnlp spawnlpe spawnv spawnve spawnvp spawnvpe system
"""


class PipelessQueue(queue.SimpleQueue[object]):
    """The `SimpleQueue` of `multiprocessing`, between the threads of the one process."""

    _reader = None


def install() -> None:
    user = pwd.getpwnam("user")
    for module in (os, posix):
        vars(module).update(dict.fromkeys(IDENTITIES.split(), lambda: user.pw_uid))
        vars(module).update(getlogin=lambda: user.pw_name)
    for name in PROCESS_FUNCTIONS.split():
        setattr(os, name, needing_container(f"os.{name}"))
    _replace("subprocess", "Popen.__init__", needing_container("subprocess"))
    for name in ("socket.__init__", "getaddrinfo", "gethostbyname", "socketpair"):
        _replace("socket", name, _refuse_network)


def needing_container(what: str) -> Callable[..., NoReturn]:
    def stand_in(*args: object, **kwargs: object) -> NoReturn:
        host.needs_container(what.encode())

    return stand_in


def _refuse_network(*args: object, **kwargs: object) -> NoReturn:
    raise OSError(errno.ENETUNREACH, "An isolate has no sockets")


def _replace(module: str, path: str, replacement: object) -> None:
    owner_name, _, name = path.rpartition(".")
    owner = importlib.import_module(module)
    setattr(getattr(owner, owner_name) if owner_name else owner, name, replacement)
