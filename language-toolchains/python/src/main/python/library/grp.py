"""The group database of an isolate, which has root and the program's group."""

from typing import NamedTuple


class struct_group(NamedTuple):
    gr_name: str
    gr_passwd: str
    gr_gid: int
    gr_mem: list[str]


_GROUPS = (struct_group("root", "x", 0, []), struct_group("user", "x", 1000, []))


def getgrall() -> list[struct_group]:
    return list(_GROUPS)


def getgrgid(id: int) -> struct_group:
    for entry in _GROUPS:
        if entry.gr_gid == id:
            return entry
    raise KeyError(f"getgrgid(): gid not found: {id}")


def getgrnam(name: str) -> struct_group:
    for entry in _GROUPS:
        if entry.gr_name == name:
            return entry
    raise KeyError(f"getgrnam(): name not found: {name!r}")
