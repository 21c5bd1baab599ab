"""Compiles libraries to bytecode, so that no call has to. Results go to the working directory."""

import importlib.util
import marshal
import os
import sys
import warnings
from pathlib import Path

from .system import LIBRARY

NO_TERMINAL = "it needs a terminal or a display"
NO_INSTALLING = "an isolate cannot install packages"
NO_PROCESSES = "an isolate is one process"

TKINTER = "colorchooser constants filedialog font messagebox scrolledtext simpledialog ttk"

# These import, and say why they cannot work when they are used.
STAND_INS = {
    "_interpreters": "an isolate has one interpreter",
    "_interpqueues": "an isolate has one interpreter",
    "_multiprocessing": NO_PROCESSES,
    "_posixshmem": NO_PROCESSES,
    "ensurepip": NO_INSTALLING,
    "idlelib": NO_TERMINAL,
    "syslog": "an isolate has no system log",
    "turtle": NO_TERMINAL,
    "turtledemo": NO_TERMINAL,
    "venv": NO_INSTALLING,
    **{f"curses/{name}": NO_TERMINAL for name in ("__init__", "ascii", "panel", "textpad")},
    **{f"tkinter/{name}": NO_TERMINAL for name in ("__init__", *TKINTER.split())},
}

# As on Linux, these do not import. Programs tell which system they are on by that.
FOR_WINDOWS = ("msvcrt", "nt", "winreg", "winsound")

SMALL_MODULES = {
    "dbm/dumb": "from dbm import error, open",
    "dbm/sqlite3": "from dbm import error, open",
    "pydoc_data/__init__": "",
    "pydoc_data/topics": "topics = {}",
}

# What to run after a module that is not imported into the snapshot.
ADAPTATIONS = {
    "multiprocessing/process.py": "BaseProcess.start = needing_container('multiprocessing')",
    "multiprocessing/context.py": (
        "BaseContext.Pool = needing_container('multiprocessing')\n"
        "from _cloche.system import PipelessQueue; BaseContext.SimpleQueue = PipelessQueue"
    ),
    "concurrent/futures/process.py": (
        "ProcessPoolExecutor.__init__ = needing_container('ProcessPoolExecutor')"
    ),
    # It would run `uname`.
    "platform.py": "_Processor.get_emscripten = lambda: ''",
    "urllib/request.py": "from _cloche.urllib_transport import adapt; adapt(AbstractHTTPHandler)",
    "http/client.py": (
        "from _cloche.http_socket import adapt_http_client; adapt_http_client(HTTPConnection)"
    ),
    # A ThreadPool would tell its own threads of changes through a pipe.
    "multiprocessing/pool.py": (
        "Pool._wait_for_updates = staticmethod(lambda sentinels, changes: changes.get())"
    ),
}

LEFT_OUT = {"_pyodide", "pyodide"}


def standard_library() -> None:
    """Leaves bytecode alone, without sources, which halves the library's size."""
    warnings.simplefilter("ignore")
    for path in sorted(Path(LIBRARY).rglob("*.py")):
        relative = path.relative_to(LIBRARY)
        if relative.parts[0].removesuffix(".py") not in LEFT_OUT:
            source = path.read_text()
            if adaptation := ADAPTATIONS.get(str(relative)):
                source += f"\nfrom _cloche.system import needing_container\n{adaptation}\n"
            _write(f"{relative}c", source, str(path))
    for name, source in _written_modules().items():
        _write(f"{name}.pyc", source, f"{LIBRARY}/{name}.py")


def _written_modules() -> dict[str, str]:
    sources = dict(SMALL_MODULES)
    for name, reason in STAND_INS.items():
        sources[name] = f"__import__('_cloche.absent').absent.stand_in(globals(), {reason!r})"
    # Importing `concurrent.interpreters` calls this.
    sources["_interpqueues"] += "; _register_heap_types = lambda *types: None"
    for name in FOR_WINDOWS:
        message = f"No module named {name!r}: it is for Windows"
        sources[name] = f"raise ModuleNotFoundError({message!r}, name={name!r})"
    return sources


def site_packages() -> None:
    """Leaves caches for the sources in the working directory, as they will be once installed."""
    warnings.simplefilter("ignore")
    for path in sorted(Path().rglob("*.py")):
        cache = path.parent / "__pycache__" / f"{path.stem}.{sys.implementation.cache_tag}.pyc"
        try:
            _write(str(cache), path.read_bytes(), f"{LIBRARY}/site-packages/{path}")
        except SyntaxError:
            continue  # Importing it will say so. Packages also ship templates as .py files.


def _write(target: str, source: str | bytes, filename: str) -> None:
    code = compile(source, filename, "exec", dont_inherit=True)
    # The flags say that the bytecode is to be trusted without a look at its source.
    header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
    os.makedirs(os.path.dirname(target) or ".", exist_ok=True)
    Path(target).write_bytes(header + marshal.dumps(code))
