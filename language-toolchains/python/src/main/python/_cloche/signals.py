"""SIGALRM and its timer. The C library delivers the signals that a program raises itself."""

import _signal  # pyright: ignore[reportMissingImports]
import math
import operator
import signal
import time

from . import scheduler


def alarm(seconds: int, /) -> int:
    """Arranges for SIGALRM to arrive after the given number of seconds."""
    return math.ceil(setitimer(signal.ITIMER_REAL, operator.index(seconds))[0])


def setitimer(which: int, seconds: float, interval: float = 0.0, /) -> tuple[float, float]:
    """Sets the timer, and returns what it was."""
    before = getitimer(which)
    scheduler.alarm.due = time.monotonic() + seconds if seconds > 0 else math.inf
    scheduler.alarm.interval = interval
    scheduler.update_ticking()
    return before


def getitimer(which: int, /) -> tuple[float, float]:
    """Returns the timer's delay and interval."""
    if which != signal.ITIMER_REAL:
        raise signal.ItimerError("an isolate has only ITIMER_REAL")
    if scheduler.alarm.due == math.inf:
        return 0.0, 0.0
    return max(0.0, scheduler.alarm.due - time.monotonic()), float(scheduler.alarm.interval)


def pause() -> None:
    """Waits until a signal arrives."""
    scheduler.wait()


def install() -> None:
    for module in (signal, _signal):
        vars(module).update(alarm=alarm, getitimer=getitimer, pause=pause, setitimer=setitimer)
