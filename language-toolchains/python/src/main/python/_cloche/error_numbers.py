"""Gives programs Linux's error numbers. The C code, and the host's system calls, have WASI's."""

import errno
import gc
import os
import posix

import _cloche_host as host

# From 1 on. Linux has no 41 and no 58.
_LINUX = """
    EPERM ENOENT ESRCH EINTR EIO ENXIO E2BIG ENOEXEC EBADF ECHILD EAGAIN ENOMEM EACCES EFAULT
    ENOTBLK EBUSY EEXIST EXDEV ENODEV ENOTDIR EISDIR EINVAL ENFILE EMFILE ENOTTY ETXTBSY EFBIG
    ENOSPC ESPIPE EROFS EMLINK EPIPE EDOM ERANGE EDEADLK ENAMETOOLONG ENOLCK ENOSYS ENOTEMPTY ELOOP
    - ENOMSG EIDRM ECHRNG EL2NSYNC EL3HLT EL3RST ELNRNG EUNATCH ENOCSI EL2HLT EBADE EBADR EXFULL
    ENOANO EBADRQC EBADSLT - EBFONT ENOSTR ENODATA ETIME ENOSR ENONET ENOPKG EREMOTE ENOLINK EADV
    ESRMNT ECOMM EPROTO EMULTIHOP EDOTDOT EBADMSG EOVERFLOW ENOTUNIQ EBADFD EREMCHG ELIBACC ELIBBAD
    ELIBSCN ELIBMAX ELIBEXEC EILSEQ ERESTART ESTRPIPE EUSERS ENOTSOCK EDESTADDRREQ EMSGSIZE
    EPROTOTYPE ENOPROTOOPT EPROTONOSUPPORT ESOCKTNOSUPPORT ENOTSUP EPFNOSUPPORT EAFNOSUPPORT
    EADDRINUSE EADDRNOTAVAIL ENETDOWN ENETUNREACH ENETRESET ECONNABORTED ECONNRESET ENOBUFS EISCONN
    ENOTCONN ESHUTDOWN ETOOMANYREFS ETIMEDOUT ECONNREFUSED EHOSTDOWN EHOSTUNREACH EALREADY
    EINPROGRESS ESTALE EUCLEAN ENOTNAM ENAVAIL EISNAM EREMOTEIO EDQUOT ENOMEDIUM EMEDIUMTYPE
    ECANCELED ENOKEY EKEYEXPIRED EKEYREVOKED EKEYREJECTED EOWNERDEAD ENOTRECOVERABLE
"""
_ALIASES = {"EWOULDBLOCK": "EAGAIN", "EDEADLOCK": "EDEADLK", "EOPNOTSUPP": "ENOTSUP"}

# Where glibc words a common error differently from musl.
_GLIBC_TEXTS = {
    "EBUSY": "Device or resource busy",
    "EIO": "Input/output error",
    "ELOOP": "Too many levels of symbolic links",
    "EMFILE": "Too many open files",
    "ENAMETOOLONG": "File name too long",
    "ENETUNREACH": "Network is unreachable",
    "ENOMEM": "Cannot allocate memory",
    "ENOTSUP": "Operation not supported",
    "ENOTTY": "Inappropriate ioctl for device",
    "ERANGE": "Numerical result out of range",
    "ESPIPE": "Illegal seek",
    "ETIMEDOUT": "Connection timed out",
    "EXDEV": "Invalid cross-device link",
}

_from_wasi: dict[int, int] = {}
_texts = {0: "Success"}


def install() -> None:
    classes = _classes_by_number()
    numbers = {name: number for number, name in enumerate(_LINUX.split(), 1) if name != "-"}
    codes = errno.__dict__["errorcode"]
    codes.clear()
    for name, number in numbers.items():
        codes[number] = name
        if wasi := getattr(errno, name, None):
            _from_wasi[wasi] = number
            _texts[number] = _GLIBC_TEXTS.get(name) or os.strerror(wasi)
    errno.__dict__.update(numbers, **{alias: numbers[name] for alias, name in _ALIASES.items()})
    renumbered = {_from_wasi[wasi]: kind for wasi, kind in classes.items() if wasi in _from_wasi}
    classes.clear()
    classes.update(renumbered)
    for module in (os, posix):
        vars(module).update(strerror=strerror)
    host.on_os_error(_arguments_of_error)


def strerror(code: int, /) -> str:
    """Translates an error code to a message."""
    return _texts.get(code) or f"Unknown error {code}"


def _classes_by_number() -> dict[int, type]:
    """The table by which `OSError` picks a subclass. CPython has no name for it."""
    referrers = gc.get_referrers(FileNotFoundError)
    return next(each for each in referrers if type(each) is dict and errno.ENOENT in each)


def _arguments_of_error(wasi: int, path: object, second_path: object) -> tuple[object, ...]:
    number = _from_wasi.get(wasi, wasi)
    paths = () if path is None else (path,) if second_path is None else (path, 0, second_path)
    return (number, strerror(number), *paths)
