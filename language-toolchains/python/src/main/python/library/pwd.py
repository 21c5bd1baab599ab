"""The password database of an isolate, which has root and the program's user."""

from typing import NamedTuple


class struct_passwd(NamedTuple):
    pw_name: str
    pw_passwd: str
    pw_uid: int
    pw_gid: int
    pw_gecos: str
    pw_dir: str
    pw_shell: str


_USERS = (
    struct_passwd("root", "x", 0, 0, "", "/root", "/bin/sh"),
    struct_passwd("user", "x", 1000, 1000, "", "/work", "/bin/sh"),
)


def getpwall() -> list[struct_passwd]:
    return list(_USERS)


def getpwuid(uid: int, /) -> struct_passwd:
    for entry in _USERS:
        if entry.pw_uid == uid:
            return entry
    raise KeyError(f"getpwuid(): uid not found: {uid}")


def getpwnam(name: str, /) -> struct_passwd:
    for entry in _USERS:
        if entry.pw_name == name:
            return entry
    raise KeyError(f"getpwnam(): name not found: {name!r}")
