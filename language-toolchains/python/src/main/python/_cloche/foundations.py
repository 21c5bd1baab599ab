"""Runs before the prelude, since the standard library copies these names as it is imported."""

import sys

from . import error_numbers, threads


def install() -> None:
    assert "threading" not in sys.modules
    error_numbers.install()
    threads.install()
