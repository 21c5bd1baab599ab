"""Carries `urllib.request` over the `fetch` binding. Its other handlers work as they always do."""

from http.client import HTTPResponse
from types import SimpleNamespace
from typing import Any
from urllib.error import URLError

from . import http_socket
from .bindings import HostError
from .fetch import binding


def adapt(handler: Any) -> None:
    """Takes `AbstractHTTPHandler`. Going through a socket would not make refusals `URLError`s."""
    handler.do_open = _open


def _open(_handler: object, _connection: object, request: Any, **_tls: object) -> HTTPResponse:
    given = request.headers | request.unredirected_hdrs
    headers = {name: _text_of(value) for name, value in given.items()}
    url, method = request.full_url, request.get_method()
    sent = http_socket.request(url, method, headers, _bytes_of(request.data), request.timeout)
    try:
        reply = binding.blocking(sent)
    except HostError as error:
        raise URLError(error) from None
    return _response_of(reply, method, url)


def _text_of(value: object) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else str(value)


def _bytes_of(data: Any) -> bytes:
    if data is None or isinstance(data, bytes | bytearray | memoryview):
        return bytes(data or b"")
    chunks = [data.read()] if hasattr(data, "read") else data
    return b"".join(
        chunk.encode("latin-1") if isinstance(chunk, str) else chunk for chunk in chunks
    )


def _response_of(reply: dict[str, Any], method: str, url: str) -> HTTPResponse:
    socket: Any = SimpleNamespace(makefile=lambda _mode: http_socket.wire_of(reply))
    response: Any = HTTPResponse(socket, method=method)
    response.begin()
    response.url = url
    response.msg = response.reason
    return response
