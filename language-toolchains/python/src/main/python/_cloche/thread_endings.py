"""What becomes of a program's threads when its call ends."""

import contextlib
import queue
import sys
import threading
from typing import Any

from . import scheduler, threads


def await_threads(lasts: bool) -> None:
    """Waits as the interpreter does at its exit. A session does not wait for idle threads."""
    if lasts:
        _rest_pools()
        scheduler.wait_until_quiet()
    else:
        vars(threading)["_shutdown"]()


def stop_threads(lasts: bool) -> None:
    if lasts:
        pools = _pools()
        with _without_logging():
            threads.end_all()
        _renew(pools)
    else:
        scheduler.forget_others()


def _executors() -> Any:
    return sys.modules.get("concurrent.futures.thread")


def _pools() -> dict[Any, bool]:
    """Each `ThreadPoolExecutor` that has workers, and whether the program has shut it down."""
    workers = _executors()._threads_queues if _executors() else ()
    pools = [worker._args[0]() for worker in workers if hasattr(worker, "_args")]
    return {pool: pool._shutdown for pool in pools if pool is not None}


def _rest_pools() -> None:
    """Lets their workers finish and end. A later call's work starts new ones."""
    if pools := _pools():
        try:
            _executors()._python_exit()
        finally:
            _renew(pools)


def _renew(pools: dict[Any, bool]) -> None:
    for pool, was_shut_down in pools.items():
        _executors()._shutdown = False
        pool._shutdown = was_shut_down
        pool._threads.clear()
        pool._idle_semaphore = threading.Semaphore(0)
        pool._work_queue = queue.SimpleQueue()


def _without_logging() -> contextlib.ExitStack:
    """A pool's worker reports its SystemExit as a fault."""
    undo = contextlib.ExitStack()
    if _executors():
        logger = _executors()._base.LOGGER
        undo.callback(setattr, logger, "disabled", logger.disabled)
        logger.disabled = True
    return undo
