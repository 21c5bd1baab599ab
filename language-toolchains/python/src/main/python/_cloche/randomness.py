"""Gives each call random numbers of its own, unless its session or program has chosen a seed."""

import functools
import os
import random
from collections.abc import Callable
from typing import Any

type Renewal = Callable[[bytes], object]

# Those of the modules whose generators have no chosen seed, and all of them.
_renewals: dict[str, Renewal] = {}
_all_renewals: dict[str, Renewal] = {}


def install() -> None:
    seed = random.seed
    add_generator(random, lambda entropy: seed(int.from_bytes(entropy)), "setstate")


def add_generator(module: Any, renewal: Renewal, *state_setters: str) -> None:
    """Takes a module with a global generator and a `seed` function."""
    name = module.__name__
    _renewals[name] = _all_renewals[name] = renewal

    def watched(function: Callable[..., object]) -> Callable[..., object]:
        @functools.wraps(function)
        def choose(*args: object, **kwargs: object) -> object:
            result = function(*args, **kwargs)
            _renewals[name] = renewal
            if next(iter((*args, *kwargs.values())), None) is not None:
                del _renewals[name]
            return result

        return choose

    for setter in ("seed", *state_setters):
        setattr(module, setter, watched(getattr(module, setter)))


def renew() -> None:
    for renewal in _renewals.values():
        renewal(os.urandom(16))


def forget_chosen_seeds() -> None:
    _renewals.update(_all_renewals)
