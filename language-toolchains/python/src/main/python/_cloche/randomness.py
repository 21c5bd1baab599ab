"""Gives each call random numbers of its own, unless its session or program has chosen a seed."""

import functools
import os
import random
from typing import Any

_seed = random.seed
_set_state = random.setstate
_has_chosen_seed = False


def install() -> None:
    random.seed = seed
    random.setstate = setstate


def renew() -> None:
    if not _has_chosen_seed:
        _seed(int.from_bytes(os.urandom(16)))


def forget_chosen_seed() -> None:
    global _has_chosen_seed
    _has_chosen_seed = False


@functools.wraps(_seed)
def seed(a: Any = None, version: int = 2) -> None:
    global _has_chosen_seed
    _seed(a, version)
    _has_chosen_seed = a is not None


@functools.wraps(_set_state)
def setstate(state: tuple[Any, ...]) -> None:
    global _has_chosen_seed
    _set_state(state)
    _has_chosen_seed = True
