"""Carries httpx over the `fetch` binding."""

import time
from typing import Any

from . import http_socket
from .bindings import HostError
from .fetch import binding


def adapt(httpx: Any) -> None:
    def sent_for(request: Any, body: bytes) -> dict[str, object]:
        url = str(request.url.copy_with(userinfo=b""))
        return http_socket.request(url, request.method, request.headers, body, _timeout_of(request))

    def failure(error: HostError, request: Any, start: float) -> Exception:
        is_late = http_socket.has_timed_out(start, _timeout_of(request))
        return (httpx.ReadTimeout if is_late else httpx.ConnectError)(str(error))

    def response_of(reply: dict[str, Any]) -> object:
        stream = httpx.ByteStream(reply["body"])
        return httpx.Response(reply["status"], headers=reply["headers"], stream=stream)

    def handle(transport: object, request: Any) -> object:
        start = time.monotonic()
        try:
            return response_of(binding.blocking(sent_for(request, request.read())))
        except HostError as error:
            raise failure(error, request, start) from None

    async def handle_later(transport: object, request: Any) -> object:
        start = time.monotonic()
        try:
            return response_of(await binding.awaitable(sent_for(request, await request.aread())))
        except HostError as error:
            raise failure(error, request, start) from None

    httpx.HTTPTransport.handle_request = handle
    httpx.AsyncHTTPTransport.handle_async_request = handle_later


def _timeout_of(request: Any) -> object:
    return request.extensions.get("timeout", {}).get("read")
