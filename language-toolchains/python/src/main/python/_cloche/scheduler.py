"""Says which thread runs. One runs until it waits, or until a tick finds another ready.

Every wait in the guest comes through `wait`, so when no thread is ready the host can sleep for all.
"""

import _signal  # pyright: ignore[reportMissingImports]
import sys
from collections import deque
from collections.abc import Callable
from math import inf
from time import monotonic
from typing import Protocol, cast

import _cloche_host as host

DEADLOCK = (
    "Deadlock: every thread waits for a lock, a queue or another thread, so none can go on. "
    "Release each lock, end each worker, or wait with a timeout."
)


class Replies(Protocol):
    """The host calls that are under way."""

    def are_awaited(self) -> bool: ...
    def deliver(self) -> None: ...


class Strand:
    """A thread, as the scheduler sees it."""

    def __init__(self, ident: int, is_daemon: bool) -> None:
        self.ident = ident
        self.is_daemon = is_daemon
        self.host_number = 0
        # What its wait raises.
        self.interruption: BaseException | None = None


class Alarm:
    """The timer behind SIGALRM."""

    due = inf
    interval = 0.0

    def take_if_due(self) -> bool:
        if self.due == inf or monotonic() < self.due:
            return False
        self.due = monotonic() + self.interval if self.interval else inf
        return True


main = current = Strand(1, is_daemon=False)
others: set[Strand] = set()
alarm = Alarm()
# The module of that name puts itself here, since it needs this one.
replies = cast(Replies, None)

_ready: deque[Strand] = deque()

# When each waiting thread gives up.
_deadlines: dict[Strand, float] = {}

# Ends the main thread's wait once it holds.
_awaited_by_main: Callable[[], bool] | None = None

# The modules in whose code no other thread may start to run.
atomic_modules = {__name__}

# Whether a tick has come in such code. In a tight loop all may, so taking a lock makes up for it.
is_turn_over = False


def is_busy() -> bool:
    """Whether anything could happen while the running thread waits."""
    return bool(others) or alarm.due != inf


def update_ticking() -> None:
    host.set_ticking(is_busy())


def wait(deadline: float = inf) -> None:
    """Returns at the deadline, after a `wake`, or after a signal's handler has run."""
    strand = current
    _deadlines[strand] = deadline
    try:
        _switch_to(_next())
    finally:
        _deadlines.pop(strand, None)
    interruption, strand.interruption = strand.interruption, None
    if interruption is not None:
        raise interruption
    if strand is main and alarm.take_if_due():
        _signal.raise_signal(_signal.SIGALRM)


def wake(strand: Strand) -> None:
    if _deadlines.pop(strand, None) is not None:
        _ready.append(strand)


def add(strand: Strand, body: Callable[[], None]) -> bool:
    """Returns whether the host had a thread to give."""

    def run() -> int:
        global current
        try:
            body()
        finally:
            others.discard(strand)
            update_ticking()
        current = _next()
        return current.host_number

    strand.host_number = host.add_thread(run)
    if strand.host_number < 0:
        return False
    others.add(strand)
    _ready.append(strand)
    update_ticking()
    return True


def wait_until_quiet() -> None:
    """Waits until only daemons could still do anything."""
    global _awaited_by_main

    def is_quiet() -> bool:
        working = [strand for strand in others if not strand.is_daemon]
        is_stuck = all(_deadlines.get(strand) == inf for strand in working)
        return not working or (is_stuck and not replies.are_awaited())

    _awaited_by_main = is_quiet
    try:
        while not is_quiet():
            wait()
    finally:
        _awaited_by_main = None


def interrupt_others() -> None:
    """Has each waiting thread raise SystemExit, and gives them all one turn."""
    for strand in others & _deadlines.keys():
        strand.interruption = SystemExit()
        wake(strand)
    wait(0)


def forget_others() -> None:
    """The host unwinds what is left of them when the call ends."""
    others.clear()
    _ready.clear()
    _deadlines.clear()
    alarm.due = inf
    update_ticking()


def _switch_to(strand: Strand) -> None:
    global current
    if strand is not current:
        current = strand
        host.switch_to(strand.host_number)


def _next() -> Strand:
    while True:
        seconds = _wake_those_due()
        if _ready:
            return _ready.popleft()
        if replies.are_awaited():
            host.await_reply(seconds)
        elif seconds < inf:
            host.sleep(seconds)
        else:
            main.interruption = RuntimeError(DEADLOCK)
            wake(main)


def _wake_those_due() -> float:
    """Returns the seconds until the next is."""
    if replies.are_awaited():
        replies.deliver()
    if _awaited_by_main is not None and _awaited_by_main():
        wake(main)
    soonest = min(alarm.due, *_deadlines.values(), inf)
    if soonest == inf:
        return inf
    now = monotonic()
    for strand in sorted(_deadlines, key=_deadlines.__getitem__) if soonest <= now else ():
        if _deadlines[strand] <= now:
            wake(strand)
    if alarm.due <= now:
        wake(main)
    return max(0.0, soonest - now)


def end_turn() -> bool:
    """Lets the threads that are ready run first. Returns false within the scheduler's own step."""
    global is_turn_over
    caller = sys._getframe().f_back
    # What the scheduler calls, such as to take a reply, is part of its step.
    while caller is not None:
        if caller.f_code is _next.__code__ or caller.f_code is end_turn.__code__:
            return False
        caller = caller.f_back
    is_turn_over = False
    _wake_those_due()
    if _ready:
        _ready.append(current)
        _switch_to(_ready.popleft())
    return True


def tick() -> int:
    """The host calls this every few milliseconds while anything is busy. Returns a signal, or 0."""
    global is_turn_over
    caller = sys._getframe().f_back
    if caller is None or caller.f_globals.get("__name__") in atomic_modules:
        is_turn_over = True
        return 0
    if not end_turn():
        return 0
    if current is not main or not alarm.take_if_due():
        return 0
    if _signal.getsignal(_signal.SIGALRM) == _signal.SIG_DFL:
        _signal.raise_signal(_signal.SIGALRM)
    return _signal.SIGALRM
