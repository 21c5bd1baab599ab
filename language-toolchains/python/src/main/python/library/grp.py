"""The group database of an isolate, which has one group."""

from typing import NamedTuple


class struct_group(NamedTuple):
    gr_name: str
    gr_passwd: str
    gr_gid: int
    gr_mem: list[str]


_GROUP = struct_group("user", "x", 1000, [])


def getgrall() -> list[struct_group]:
    return [_GROUP]


def getgrgid(id: int) -> struct_group:
    if id != _GROUP.gr_gid:
        raise KeyError(f"getgrgid(): gid not found: {id}")
    return _GROUP


def getgrnam(name: str) -> struct_group:
    if name != _GROUP.gr_name:
        raise KeyError(f"getgrnam(): name not found: {name!r}")
    return _GROUP
