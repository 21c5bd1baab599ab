"""The parts of `_thread` that start and join threads, over the scheduler."""

import _queue
import _thread
import itertools
import sys
from collections.abc import Callable
from typing import Any

import _cloche_host as host

from . import locks, scheduler

# A thread may catch SystemExit for ever.
UNWINDING_TURNS = 10

scheduler.atomic_modules.add(__name__)

_idents = itertools.count(scheduler.main.ident + 1)
_unfinished: dict[scheduler.Strand, ThreadHandle] = {}


class ThreadHandle:
    def __init__(self, ident: int = 0) -> None:
        self.ident = ident
        self._is_done = False
        self._joiners = locks.Waiters()

    def is_done(self) -> bool:
        return self._is_done

    def join(self, timeout: float | None = None) -> None:
        if not self.ident:
            raise RuntimeError("thread not started")
        if self.ident == get_ident():
            raise RuntimeError("Cannot join current thread")
        if timeout is not None and timeout < 0:
            timeout = None
        self._joiners.wait_for(self.is_done, locks.deadline_after(timeout))

    def _set_done(self) -> None:
        self._is_done = True
        self._joiners.wake_all()


def get_ident() -> int:
    return scheduler.current.ident


def start_joinable_thread(
    function: Callable[[], object], handle: ThreadHandle | None = None, daemon: bool = True
) -> ThreadHandle:
    strand = scheduler.Strand(next(_idents), daemon)

    def run() -> None:
        try:
            function()
        except SystemExit:
            pass
        except BaseException:
            sys.excepthook(*sys.exc_info())  # pyright: ignore[reportArgumentType]
        finally:
            _unfinished.pop(strand)._set_done()

    if not scheduler.add(strand, run):
        raise RuntimeError("can't start new thread: too many are running. Use a smaller pool.")
    handle = _unfinished[strand] = handle or ThreadHandle()
    handle.ident = strand.ident
    return handle


def start_new_thread(
    function: Callable[..., object], args: tuple[object, ...], kwargs: dict[str, Any] | None = None
) -> int:
    return start_joinable_thread(lambda: function(*args, **(kwargs or {}))).ident


def join_all() -> None:
    """Waits for every thread that is no daemon."""
    while working := [handle for strand, handle in _unfinished.items() if not strand.is_daemon]:
        working[0].join()


def end_all() -> None:
    """Ends the threads that a call has left, as cleanly as they allow."""
    for _ in range(UNWINDING_TURNS):
        if scheduler.others:
            scheduler.interrupt_others()
    for strand, handle in _unfinished.items():
        handle._set_done()
        vars(sys.modules["threading"])["_active"].pop(strand.ident, None)
    _unfinished.clear()
    scheduler.forget_others()


def install() -> None:
    locks.SimpleQueue.empty_error = _queue.Empty
    _queue.__dict__.update(SimpleQueue=locks.SimpleQueue)
    _thread.__dict__.update(
        LockType=locks.lock,
        RLock=locks.RLock,
        _ThreadHandle=ThreadHandle,
        _count=_unfinished.__len__,
        _get_main_thread_ident=lambda: scheduler.main.ident,
        _make_thread_handle=ThreadHandle,
        _shutdown=join_all,
        allocate_lock=locks.lock,
        get_ident=get_ident,
        get_native_id=get_ident,
        lock=locks.lock,
        start_joinable_thread=start_joinable_thread,
        start_new_thread=start_new_thread,
    )
    host.on_tick(scheduler.tick)
