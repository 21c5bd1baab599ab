"""The ways out of the isolate besides system calls. HostFunctions.java implements them."""

from typing import NoReturn

def sleep(seconds: float, /) -> None: ...
def needs_container(what: bytes, /) -> NoReturn: ...
def has_writable_files(unused: None, /) -> bool: ...
def has_read_stdin(unused: None, /) -> bool: ...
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
