"""An event loop for asyncio that needs no socket."""

import asyncio
import asyncio.unix_events
import contextlib
import heapq
import math
from collections.abc import Callable
from typing import Any

import _cloche_host as host

from . import locks, replies, scheduler

STUCK = "The program waits for something that can never happen. Resolve every future it awaits."

scheduler.atomic_modules.add(__name__)

# A task may ignore its cancellation for ever.
UNWINDING_TURNS = 100


class _Selector:
    """There are no sockets, so it only waits: for a timer, a reply or another thread."""

    waiter: scheduler.Strand | None = None
    is_woken = False

    def select(self, timeout: float | None) -> list[object]:
        # Another thread may have added work since the loop chose its timeout.
        if self.is_woken:
            timeout, self.is_woken = 0, False
        if timeout is None and not (replies.are_awaited() or scheduler.is_busy()):
            raise RuntimeError(STUCK)
        if timeout != 0 or replies.are_awaited():
            self.waiter = scheduler.current
            try:
                scheduler.wait(locks.deadline_after(timeout))
            finally:
                self.waiter = None
        return []


class EventLoop(asyncio.BaseEventLoop):
    # The base class's private parts, which a subclass is meant to use.
    _ready: Any
    _scheduled: Any
    _timer_cancelled_count: int
    _run_once: Callable[[], None]
    _run_forever_setup: Callable[[], None]
    _run_forever_cleanup: Callable[[], None]

    def __init__(self) -> None:
        super().__init__()
        self._selector = _Selector()

    def run_until_idle(self, main: asyncio.Task[object]) -> float | None:
        """Runs without ever sleeping, so that the host can wait with no thread.

        Returns the seconds until the next timer, or None once `main` has failed or all is done.
        """
        self._run_forever_setup()
        try:
            while not main.done() or not (main.cancelled() or main.exception()):
                replies.deliver()
                wait = self._time_to_next_callback()
                # A guest that has other stacks cannot be parked.
                if scheduler.is_busy() and (wait is not None or not main.done()):
                    self._run_once()
                    continue
                if wait is None and replies.are_awaited():
                    return math.inf
                if wait is None and not main.done():
                    raise RuntimeError(STUCK)
                if wait is None or wait > 0:
                    return wait
                self._run_once()
            return None
        finally:
            self._run_forever_cleanup()

    def abandon_tasks(self) -> None:
        """Cancels every task, so that it lets go of its locks, but waits for none."""
        for task in asyncio.all_tasks(self):
            task.cancel()
        for _ in range(UNWINDING_TURNS):
            if self._ready:
                self.stop()
                with contextlib.suppress(KeyboardInterrupt, SystemExit):
                    self.run_forever()
        for task in asyncio.all_tasks(self):
            task._log_destroy_pending = False  # pyright: ignore[reportAttributeAccessIssue]
        self._ready.clear()
        self._scheduled.clear()
        self._timer_cancelled_count = 0

    def _time_to_next_callback(self) -> float | None:
        if self._ready:
            return 0
        while self._scheduled and self._scheduled[0].cancelled():
            self._timer_cancelled_count -= 1
            heapq.heappop(self._scheduled)._scheduled = False
        return self._scheduled[0].when() - self.time() if self._scheduled else None

    async def _make_subprocess_transport(self, *args: object, **kwargs: object) -> None:
        host.needs_container(b"asyncio.subprocess")

    def _process_events(self, events: object) -> None:
        pass

    def _write_to_self(self) -> None:
        self._selector.is_woken = True
        if self._selector.waiter is not None:
            scheduler.wake(self._selector.waiter)


def install() -> None:
    for module in (asyncio, asyncio.unix_events):
        vars(module).update(EventLoop=EventLoop, SelectorEventLoop=EventLoop)
    vars(asyncio.unix_events)["_DefaultEventLoopPolicy"]._loop_factory = EventLoop
