"""Stands in for `replies` in a container, where host calls cross two pipes."""

import contextlib
import itertools
import queue
import sys
import threading
from collections.abc import Callable
from typing import Any

from . import values

Reply = dict[str, Any]

_DISCONNECTED = {"error": {"name": "HostError", "message": "The job's host has gone."}}


class _Channel:
    def __init__(self, folder: str) -> None:
        self._calls = open(f"{folder}/calls", "wb")  # noqa: SIM115
        self._replies = open(f"{folder}/replies", "rb")  # noqa: SIM115
        self._numbers = itertools.count()
        self._waiting: dict[int, Callable[[Reply], object]] = {}
        self._sending = threading.RLock()
        threading.Thread(target=self._deliver_all, daemon=True).start()

    def start(self, request: bytes, take: Callable[[Reply], object]) -> None:
        with self._sending:
            self._waiting[next(self._numbers)] = take
            try:
                self._calls.write(request + b"\n")
                self._calls.flush()
            except (OSError, ValueError):
                self.close()

    def close(self) -> None:
        with self._sending:
            with contextlib.suppress(OSError):
                self._calls.close()
            for number in list(self._waiting):
                self._deliver(number, _DISCONNECTED)

    def _deliver_all(self) -> None:
        with self._replies:
            for line in self._replies:
                number, _, text = line.partition(b" ")
                if line.endswith(b"\n"):
                    self._deliver(int(number), values.decode(text[:-1]))
        self.close()

    def _deliver(self, number: int, reply: Reply) -> None:
        take = self._waiting.pop(number, None)
        # Its event loop may have given up on it, or closed.
        with contextlib.suppress(Exception):
            if take:
                take(reply if "value" in reply or "error" in reply else _DISCONNECTED)


_channel: _Channel | None = None


def connect(folder: str, function_names: list[str]) -> Callable[[], None]:
    """Installs the bindings, and returns what disconnects them."""
    global _channel
    is_first = _channel is None
    _channel = _Channel(folder)
    sys.modules["_cloche.replies"] = sys.modules[__name__]
    from . import bindings, pending

    if is_first:
        pending.install()
    bindings.install(function_names)
    return _channel.close


def start(request: bytes, take: Callable[[Reply], object]) -> None:
    assert _channel
    _channel.start(request, take)


def await_one(request: bytes) -> Reply:
    taken: queue.SimpleQueue[Reply] = queue.SimpleQueue()
    start(request, taken.put)
    return taken.get()
