"""Opens no page, as on any machine that has no browser."""

from typing import NoReturn


class Error(Exception):
    pass


def open(url: str, new: int = 0, autoraise: bool = True) -> bool:
    return False


def get(using: str | None = None) -> NoReturn:
    raise Error("could not locate runnable browser")


open_new = open_new_tab = open
