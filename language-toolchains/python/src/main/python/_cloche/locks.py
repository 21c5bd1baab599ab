"""What threads wait for. CPython's own would spin for ever, since this build has one thread."""

from collections import deque
from collections.abc import Callable
from math import inf
from time import monotonic
from types import GenericAlias
from typing import Any

from . import scheduler

scheduler.atomic_modules.add(__name__)

# An owner that is no thread.
_KEPT_FOR_HEIR = 0


def deadline_after(timeout: float | None) -> float:
    return inf if timeout is None else monotonic() + timeout


class Waiters(deque[scheduler.Strand]):
    """The threads that wait for one thing, in the order in which they came."""

    __slots__ = ()

    def wait_for(self, has_happened: Callable[[], object], deadline: float) -> bool:
        strand = scheduler.current
        self.append(strand)
        try:
            while not has_happened():
                if deadline != inf and monotonic() >= deadline:
                    return False
                scheduler.wait(deadline)
            return True
        finally:
            self.remove(strand)

    def wake_all(self) -> None:
        for strand in self:
            scheduler.wake(strand)


class _Mutex:
    __slots__ = ("__weakref__", "_heir", "_owner", "_waiters")

    def __init__(self) -> None:
        self._owner: int | None = None
        self._waiters: Waiters | None = None
        # A waiter that has been woken in vain. It is next, or busy threads could starve it.
        self._heir: scheduler.Strand | None = None

    def locked(self) -> bool:
        return self._owner is not None

    def _take(self, blocking: bool, timeout: float) -> bool:
        if timeout != -1 and not blocking:
            raise ValueError("can't specify a timeout for a non-blocking call")
        if timeout != -1 and not timeout >= 0:
            raise ValueError("timeout value must be a non-negative number")
        if scheduler.is_turn_over:
            scheduler.end_turn()
        if self._owner is not None:
            if not blocking:
                return False
            if not self._await_turn(deadline_after(None if timeout == -1 else timeout)):
                return False
        self._owner = scheduler.current.ident
        return True

    def _await_turn(self, deadline: float) -> bool:
        strand = scheduler.current
        has_waited = False

        def is_free() -> bool:
            nonlocal has_waited
            if self._owner is None or (self._owner == _KEPT_FOR_HEIR and self._heir is strand):
                return True
            if has_waited and self._heir is None:
                self._heir = strand
            has_waited = True
            return False

        if self._waiters is None:
            self._waiters = Waiters()
        try:
            return self._waiters.wait_for(is_free, deadline)
        finally:
            if self._heir is strand:
                self._heir = None
                if self._owner == _KEPT_FOR_HEIR:
                    self._give_up()

    def _give_up(self) -> None:
        self._owner = None if self._heir is None else _KEPT_FOR_HEIR
        if self._waiters:
            self._waiters.wake_all()

    def _at_fork_reinit(self) -> None:
        self.__init__()

    def __reduce__(self) -> Any:
        raise TypeError(f"cannot pickle '_thread.{type(self).__name__}' object")

    def __repr__(self) -> str:
        state = "locked" if self.locked() else "unlocked"
        return f"<{state} _thread.{type(self).__name__} object at {id(self):#x}>"


class lock(_Mutex):
    """A lock that any thread may release."""

    __slots__ = ()

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        return self._take(blocking, timeout)

    def release(self) -> None:
        if self._owner is None:
            raise RuntimeError("release unlocked lock")
        self._give_up()

    __enter__ = acquire

    def __exit__(self, *exception: object) -> None:
        self.release()


class RLock(_Mutex):
    """A lock that its owner may take again."""

    __slots__ = ("_count",)

    def __init__(self) -> None:
        super().__init__()
        self._count = 0

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if self._owner != scheduler.current.ident and not self._take(blocking, timeout):
            return False
        self._count += 1
        return True

    def release(self) -> None:
        if self._owner != scheduler.current.ident:
            raise RuntimeError("cannot release un-acquired lock")
        self._count -= 1
        if not self._count:
            self._give_up()

    __enter__ = acquire

    def __exit__(self, *exception: object) -> None:
        self.release()

    # `threading.Condition` uses the rest.

    def _is_owned(self) -> bool:
        return self._owner == scheduler.current.ident

    def _recursion_count(self) -> int:
        return self._count if self._is_owned() else 0

    def _release_save(self) -> int:
        if self._owner is None:
            raise RuntimeError("cannot release un-acquired lock")
        count, self._count = self._count, 0
        self._give_up()
        return count

    def _acquire_restore(self, count: int) -> None:
        self._take(True, -1)
        self._count = count


class SimpleQueue:
    """An unbounded queue, first in and first out."""

    empty_error: type[Exception]
    __class_getitem__ = classmethod(GenericAlias)

    def __init__(self) -> None:
        self._items: deque[object] = deque()
        self._waiters = Waiters()

    def put(self, item: object, block: bool = True, timeout: float | None = None) -> None:
        self._items.append(item)
        self._waiters.wake_all()

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        if block and timeout is not None and timeout < 0:
            raise ValueError("'timeout' must be a non-negative number")
        if not self._items and not (
            block and self._waiters.wait_for(self._items.__len__, deadline_after(timeout))
        ):
            raise self.empty_error
        return self._items.popleft()

    def put_nowait(self, item: object) -> None:
        self.put(item)

    def get_nowait(self) -> Any:
        return self.get(block=False)

    def empty(self) -> bool:
        return not self._items

    def qsize(self) -> int:
        return len(self._items)
