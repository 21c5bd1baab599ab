"""The built-in `fetch`. The binding of that name makes the request, and decides whether to."""

import builtins
import math
from collections.abc import Coroutine, Iterator, Mapping
from json import dumps, loads
from typing import Any

from .bindings import Function, as_the_caller_uses

binding = Function("fetch")


class Headers(Mapping[str, str]):
    """A response's headers, whose names may be given in any case."""

    def __init__(self, values: dict[str, str]) -> None:
        self._values = values

    def __getitem__(self, name: str) -> str:
        return self._values[name.lower()]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return repr(self._values)


class Response:
    def __init__(self, url: str, reply: dict[str, Any]) -> None:
        self.status: int = reply["status"]
        self.ok = 200 <= self.status < 300
        self.headers = Headers(reply["headers"])
        self.content: bytes = reply["body"]
        self.url: str = reply["url"] or url

    @property
    def text(self) -> str:
        """The content in the charset that its type names, or else in UTF-8."""
        _, _, rest = self.headers.get("content-type", "").lower().partition("charset=")
        try:
            return self.content.decode(rest.partition(";")[0].strip('" ') or "utf-8", "replace")
        except LookupError:
            return self.content.decode(errors="replace")

    def json(self) -> Any:
        return loads(self.content)

    def __repr__(self) -> str:
        return f"<Response {self.status}>"


def fetch(
    url: str,
    *,
    method: str = "GET",
    headers: Mapping[str, str] | None = None,
    body: str | bytes | None = None,
    json: object = None,
    timeout: float | None = None,
) -> Response | Coroutine[Any, Any, Response]:
    """Makes an HTTP request. It blocks unless it is awaited."""
    sent = {name.lower(): str(value) for name, value in (headers or {}).items()}
    if json is not None:
        if body is not None:
            raise TypeError("fetch takes body or json, but not both")
        body = dumps(json, allow_nan=False)
        sent.setdefault("content-type", "application/json")
    if isinstance(body, str):
        body = body.encode()
        sent.setdefault("content-type", "text/plain;charset=UTF-8")
    if body is not None and not isinstance(body, bytes | bytearray):
        raise TypeError("body must be str or bytes. Pass other values as json.")
    if body and method.upper() in ("GET", "HEAD"):
        raise TypeError(f'A {method} request cannot have a body. Pass method="POST".')
    request = request_of(url, method, sent, body, timeout)
    return as_the_caller_uses(
        lambda: _fetch_later(url, request), lambda: Response(url, binding.blocking(request))
    )


def request_of(
    url: str, method: str, headers: dict[str, str], body: object, timeout: object
) -> dict[str, object]:
    """What the binding takes. A timeout, in seconds, counts only if it is a number."""
    timeout_ms = math.ceil(timeout * 1000) if isinstance(timeout, int | float) else None
    return {"url": url, "method": method, "headers": headers, "body": body, "timeoutMs": timeout_ms}


async def _fetch_later(url: str, request: dict[str, object]) -> Response:
    return Response(url, await binding.awaitable(request))


def install() -> None:
    setattr(builtins, fetch.__name__, fetch)
