"""The ways out of the isolate besides system calls. HostFunctions.java implements them."""

from collections.abc import Callable
from typing import NoReturn

def sleep(seconds: float, /) -> None: ...
def needs_container(what: bytes, /) -> NoReturn: ...
def has_writable_files(unused: None, /) -> bool: ...
def has_read_stdin(unused: None, /) -> bool: ...
def has_printed(unused: None, /) -> bool: ...
def memory_bytes(unused: None, /) -> int: ...
def ask(request_json: bytes, /) -> bytes:
    """Returns the reply of one of the host's Services."""

def set_zone(variable: bytes, /) -> None:
    """Takes a value of TZ."""

def on_os_error(arguments_of: Callable[[int, object, object], tuple[object, ...]], /) -> None:
    """Takes what gives an OSError's arguments, from WASI's number and two paths. Keep it alive."""

def on_tick(tick: Callable[[], int], /) -> None:
    """Takes what is called every few milliseconds, and returns a signal or 0. Keep it alive."""

def set_ticking(is_ticking: bool, /) -> None: ...
def add_thread(body: Callable[[], int], /) -> int:
    """Returns the thread's number, or -1. `body` returns that of the thread to go on with."""

def switch_to(number: int, /) -> None: ...
def start_host_call(request_json: bytes, /) -> int:
    """Returns the call's id. The host's HostCalls interface has the format."""

def take_reply(unused: None, /) -> bytes | None: ...
def await_reply(seconds: float, /) -> None:
    """Blocks until there is a reply to take, or for that long."""

def next_row(unused: None, /) -> bytes | None:
    """Returns the JSON of a batch's next row. What has been reported since the last is its."""

def display(forms_json: bytes, /) -> None:
    """Adds to the result's outputs. It takes an object that maps media types to contents."""

def advice_on_missing_module(unused: None, /) -> bytes: ...
def finish(value_json: bytes, /) -> None:
    """Reports that the program has run to its end."""

def fail(report_json: bytes, /) -> None:
    """Reports the error that ended the program."""

def exit(code: int, /) -> NoReturn:
    """Ends the call at once."""
