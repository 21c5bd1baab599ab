"""The ways out of the isolate besides system calls. HostFunctions.java implements them."""

from typing import NoReturn

def sleep(seconds: float, /) -> None: ...
def needs_container(what: bytes, /) -> NoReturn: ...
def has_writable_files(unused: None, /) -> bool: ...
def finish(value_json: bytes, /) -> None:
    """Reports that the program has run to its end."""

def fail(report_json: bytes, /) -> None:
    """Reports the error that ended the program."""

def exit(code: int, /) -> None:
    """Reports that the program has exited."""
