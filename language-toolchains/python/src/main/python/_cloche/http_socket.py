"""Carries HTTP clients over the `fetch` binding, by a socket that takes one request."""

import email.parser
import functools
import io
import ssl
import time
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from .bindings import HostError
from .fetch import binding, request_of

# The host frames the request itself, and refuses these.
_FRAMING = {"host", "transfer-encoding"}

_REASONS = {status.value: status.phrase for status in HTTPStatus}


class _Response(io.RawIOBase):
    """Makes the request at the first read, which is where clients expect a failure."""

    def __init__(self, exchange: Callable[[], io.BufferedReader]) -> None:
        self._wire = functools.cache(exchange)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._wire().readinto(buffer)


class HttpSocket:
    def __init__(self, address: tuple[str, int], timeout: object = None, *_: Any, **__: Any):
        self._host, self._port = address
        self._timeout = timeout
        self._scheme = "http"
        self._sent = io.BytesIO()

    def sendall(self, data: bytes) -> None:
        self._sent.write(data)

    def makefile(self, mode: str) -> io.BufferedReader:
        """A client asks for this once it has sent all of its request."""
        return io.BufferedReader(_Response(self._exchange))

    def _exchange(self) -> io.BufferedReader:
        self._sent.seek(0)
        method, target, _ = self._sent.readline().decode("latin-1").split(" ", 2)
        head = b"".join(iter(self._sent.readline, b"\r\n"))
        headers = email.parser.HeaderParser().parsestr(head.decode("latin-1"))
        is_chunked = "chunked" in headers.get("transfer-encoding", "")
        body = b"".join(iter(self._read_chunk, b"")) if is_chunked else self._sent.read()
        host = f"[{self._host}]" if ":" in self._host else self._host.rstrip(".")
        url = f"{self._scheme}://{host}:{self._port}{target}"
        start = time.monotonic()
        try:
            return wire_of(binding.blocking(request(url, method, headers, body, self._timeout)))
        except HostError as error:
            is_late = has_timed_out(start, self._timeout)
            raise (TimeoutError if is_late else ConnectionError)(str(error)) from None

    def _read_chunk(self) -> bytes:
        chunk = self._sent.read(int(self._sent.readline().partition(b";")[0], 16))
        self._sent.readline()
        return chunk

    def start_tls(self) -> HttpSocket:
        self._scheme = "https"
        return self

    def getpeercert(self, binary_form: bool = False) -> dict[str, object]:
        """The host checks the real certificate against this name."""
        kind = "IP Address" if ":" in self._host or self._host[-1].isdigit() else "DNS"
        return {"subjectAltName": ((kind, self._host.rstrip(".")),)}

    def settimeout(self, timeout: object) -> None:
        self._timeout = timeout

    def selected_alpn_protocol(self) -> None:
        pass

    def setsockopt(self, *option: object) -> None:
        pass

    def shutdown(self, how: int) -> None:
        pass

    def close(self) -> None:
        pass


def request(url: str, method: str, headers: Any, body: bytes, timeout: object) -> dict[str, object]:
    """What the binding takes. The client follows redirects itself, each as a new request."""
    sent: dict[str, str] = {}
    for name, value in headers.items():
        if (key := name.lower()) not in _FRAMING:
            sent[key] = f"{sent[key]}, {value}" if key in sent else value
    return request_of(url, method, sent, body, timeout) | {"redirect": "manual"}


def has_timed_out(start: float, timeout: object) -> bool:
    return isinstance(timeout, int | float) and time.monotonic() - start >= timeout


def wire_of(reply: dict[str, Any]) -> io.BufferedReader:
    """Spells a reply out as HTTP. Its version keeps a client from using the socket again."""
    reason = reply["statusText"] or _REASONS.get(reply["status"], "")
    lines = [f"HTTP/1.0 {reply['status']} {reason}"]
    lines += [f"{name}: {value}" for name, value in reply["headers"].items()]
    head = "\r\n".join([*lines, "", ""]).encode("latin-1", "replace")
    return io.BufferedReader(io.BytesIO(head + reply["body"]))


def adapt_http_client(connection: Any) -> None:
    """Takes `HTTPConnection`."""

    def connect(self: Any) -> None:
        self.sock = HttpSocket((self.host, self.port), self.timeout)

    connection.connect = connect
    context_class: Any = ssl.SSLContext
    context_class.wrap_socket = lambda context, sock, *args, **kwargs: sock.start_tls()
    # Pyodide's is a property that urllib3 cannot set.
    context_class.hostname_checks_common_name = True
