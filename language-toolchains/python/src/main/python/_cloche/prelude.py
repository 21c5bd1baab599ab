"""Runs once, before the snapshot: adapts the interpreter, and imports what programs often do."""

import atexit
import gc
import importlib
import os
import sys
from collections.abc import Iterable

from . import (
    adaptations,
    call,
    clock,
    fetch,
    hashes,
    loop,
    outputs,
    pending,
    program,
    randomness,
    signals,
    system,
)

PRELOADED = """
    abc argparse array ast asyncio base64 bisect calendar collections collections.abc contextlib
    concurrent.futures.thread copy csv dataclasses datetime decimal difflib
    encodings.ascii encodings.cp437 encodings.latin_1 encodings.utf_8_sig enum fnmatch fractions
    functools glob hashlib heapq hmac io itertools json logging math operator pathlib pickle
    pprint queue random re secrets shutil sqlite3 statistics string struct tempfile textwrap
    time traceback typing unicodedata unittest urllib.parse uuid warnings zipfile zoneinfo _strptime
"""


def prepare() -> None:
    system.install()
    clock.install()
    signals.install()
    hashes.install()
    pending.install()
    loop.install()
    randomness.install()
    fetch.install()
    outputs.install()
    adaptations.install()
    os.environ.clear()
    sys.path[:] = [program.WORK, system.LIBRARY, f"{system.LIBRARY}/site-packages"]
    call.rehearse()
    preload(PRELOADED.split())


def preload(modules: Iterable[str]) -> None:
    """Imports modules, and leaves the interpreter fit to be a snapshot."""
    for name in modules:
        importlib.import_module(name)
    atexit._clear()
    randomness.forget_chosen_seeds()
    # Calls differ in what these folders hold, so their listings must not be remembered.
    for path in list(sys.path_importer_cache):
        if path == program.WORK or path.endswith("site-packages"):
            del sys.path_importer_cache[path]
    # A collection writes to every object that it visits, and each page written must be restored.
    gc.collect()
    gc.freeze()
