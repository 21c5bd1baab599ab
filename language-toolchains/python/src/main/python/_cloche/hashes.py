"""What `hashlib` takes from OpenSSL, which this build lacks. The host does the work."""

import hashlib
from collections.abc import Buffer
from typing import Any, Self

import _cloche_host as host

from . import values

_TRUNCATED = {"sha512_224": 28, "sha512_256": 32}
_DEFAULT_SCRYPT_BYTES = 32 << 20

_builtin_new = hashlib.new


class _TruncatedSha512:
    block_size = 128

    def __init__(self, name: str, data: Buffer) -> None:
        self.name = name
        self.digest_size = _TRUNCATED[name]
        self._data = bytearray(memoryview(data))

    def update(self, data: Buffer, /) -> None:
        self._data += data

    def copy(self) -> Self:
        return type(self)(self.name, self._data)

    def digest(self) -> bytes:
        return _ask("digest", _host_name(self.name), self._data)

    def hexdigest(self) -> str:
        return self.digest().hex()


def new(name: str, *args: Any, **kwargs: Any) -> Any:
    """Returns a new hashing object that uses the named algorithm."""
    if not isinstance(name, str):
        raise TypeError("name must be a string")
    # OpenSSL also takes such names as SHA-256 and sha3-256.
    plain = name.lower().replace("sha-", "sha").replace("-", "_").replace("/", "_")
    if plain in _TRUNCATED:
        return _TruncatedSha512(plain, args[0] if args else kwargs.get("data", b""))
    return _builtin_new(plain, *args, **kwargs)


def pbkdf2_hmac(
    hash_name: str, password: Buffer, salt: Buffer, iterations: int, dklen: int | None = None
) -> bytes:
    """Derives a key by PKCS #5's second function, with HMAC."""
    hasher = new(hash_name)
    secrets = memoryview(password).tobytes(), memoryview(salt).tobytes()
    length = _checked(hasher.digest_size if dklen is None else dklen)
    return _ask("pbkdf2", _host_name(hasher.name), *secrets, iterations, length)


def scrypt(
    password: Buffer, *, salt: Buffer, n: int, r: int, p: int, maxmem: int = 0, dklen: int = 64
) -> bytes:
    """Derives a key by scrypt."""
    if 128 * r * (n + p + 2) > (maxmem or _DEFAULT_SCRYPT_BYTES):
        raise ValueError("memory limit exceeded")
    secrets = memoryview(password).tobytes(), memoryview(salt).tobytes()
    return _ask("scrypt", *secrets, n, r, p, _checked(dklen))


def _checked(length: int) -> int:
    if length < 1:
        raise ValueError("key length must be greater than 0.")
    return length


def _host_name(name: str) -> str:
    if name.startswith("sha3_"):
        return name.upper().replace("_", "-")
    return name.upper().replace("SHA", "SHA-").replace("_", "/")


def _ask(*request: object) -> bytes:
    reply = values.decode(host.ask(values.encode(request)))
    if "error" in reply:
        raise ValueError(reply["error"])
    return reply["value"]


def install() -> None:
    hashlib.__dict__.update(new=new, pbkdf2_hmac=pbkdf2_hmac, scrypt=scrypt)
    hashlib.__dict__["algorithms_available"].update(_TRUNCATED)
    hashlib.__dict__["__all__"] += ("pbkdf2_hmac", "scrypt")
