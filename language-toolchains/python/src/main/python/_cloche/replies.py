"""The host calls that are under way."""

import sys
from collections.abc import Callable
from typing import Any

import _cloche_host as host

from . import scheduler, values

type Reply = dict[str, Any]

# Who waits for each unanswered call's reply, by its id.
_pending: dict[int, Callable[[Reply], object]] = {}

scheduler.atomic_modules.add(__name__)


def start(request: bytes, take: Callable[[Reply], object]) -> None:
    _pending[host.start_host_call(request)] = take


def await_one(request: bytes) -> Reply:
    """Other threads run meanwhile."""
    strand = scheduler.current
    taken: list[Reply] = []
    start(request, lambda reply: (taken.append(reply), scheduler.wake(strand)))
    while not taken:
        scheduler.wait()
    return taken[0]


def forget() -> None:
    """Ids start again with each call."""
    _pending.clear()


def are_awaited() -> bool:
    return bool(_pending)


def deliver() -> None:
    while text := host.take_reply(None):
        reply = values.decode(text)
        # In a batch, a reply may be for a guest that was stopped.
        if take := _pending.pop(reply["id"], None):
            take(reply)


scheduler.replies = sys.modules[__name__]  # pyright: ignore[reportAttributeAccessIssue]
