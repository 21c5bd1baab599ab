"""A program's use of resources. Its limits are its job's, so those set here are only remembered."""

import time
from collections import namedtuple

import _cloche_host as host

error = OSError

RLIM_INFINITY = -1
RUSAGE_SELF, RUSAGE_CHILDREN, RUSAGE_THREAD = 0, -1, 1
RLIMIT_CPU, RLIMIT_FSIZE, RLIMIT_DATA, RLIMIT_STACK, RLIMIT_CORE = range(5)
RLIMIT_RSS, RLIMIT_NPROC, RLIMIT_NOFILE, RLIMIT_MEMLOCK, RLIMIT_AS = range(5, 10)

struct_rusage = namedtuple(
    "struct_rusage",
    """ru_utime ru_stime ru_maxrss ru_ixrss ru_idrss ru_isrss ru_minflt ru_majflt ru_nswap
    ru_inblock ru_oublock ru_msgsnd ru_msgrcv ru_nsignals ru_nvcsw ru_nivcsw""",
    defaults=[0] * 13,
)

_limits = {RLIMIT_NOFILE: (1024, 1024)}


def getpagesize() -> int:
    return 65536


def getrlimit(resource: int, /) -> tuple[int, int]:
    return _limits.get(resource, (RLIM_INFINITY, RLIM_INFINITY))


def setrlimit(resource: int, limits: tuple[int, int], /) -> None:
    soft, hard = limits
    _limits[resource] = soft, hard


def getrusage(who: int, /) -> struct_rusage:
    if who == RUSAGE_CHILDREN:
        return struct_rusage(0.0, 0.0, 0)
    return struct_rusage(time.process_time(), 0.0, host.memory_bytes(None) // 1024)
