"""Carries `urllib.request` over the `fetch` binding. Its other handlers work as they always do."""

import io
from http.client import HTTPResponse, responses
from types import SimpleNamespace
from typing import Any
from urllib.error import URLError

from .bindings import HostError
from .fetch import binding, request_of


def adapt(handler: Any) -> None:
    """Takes `HTTPHandler`, which serves both schemes, as no `HTTPSHandler` exists without `ssl`."""
    handler.http_open = handler.https_open = _open
    handler.https_request = handler.http_request


def _open(_handler: object, request: Any) -> HTTPResponse:
    # The host frames the request itself, and refuses these two.
    added = request.unredirected_hdrs.items()
    headers = {name: value for name, value in added if name not in ("Host", "Transfer-encoding")}
    headers = {name: _text_of(value) for name, value in (request.headers | headers).items()}
    method = request.get_method()
    sent = request_of(request.full_url, method, headers, _bytes_of(request.data), request.timeout)
    try:
        reply = binding.blocking(sent | {"redirect": "manual"})
    except HostError as error:
        raise URLError(error) from None
    return _response_of(reply, method, request.full_url)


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
    """Spells the reply out as HTTP, so that programs get the library's own response class."""
    reason = reply["statusText"] or responses.get(reply["status"], "")
    lines = [f"HTTP/1.1 {reply['status']} {reason}"]
    lines += [f"{name}: {value}" for name, value in reply["headers"].items()]
    wire = io.BytesIO("\r\n".join([*lines, "", ""]).encode("latin-1", "replace") + reply["body"])
    socket: Any = SimpleNamespace(makefile=lambda _mode: io.BufferedReader(wire))
    response: Any = HTTPResponse(socket, method=method)
    response.begin()
    response.url = url
    response.msg = response.reason
    return response
