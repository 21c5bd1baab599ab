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
NO_UNIX = "an isolate has no users, limits or logs of a Unix system"
WINDOWS = "it is for Windows"

ABSENT = {
    "_interpreters": "an isolate has one interpreter",
    "antigravity": NO_TERMINAL,
    "curses": NO_TERMINAL,
    "dbm": "it is not in this build of Python; use sqlite3",
    "ensurepip": NO_INSTALLING,
    "grp": NO_UNIX,
    "idlelib": NO_TERMINAL,
    "msvcrt": WINDOWS,
    "nt": WINDOWS,
    "pwd": NO_UNIX,
    "pydoc_data": "it is not in this build of Python",
    "readline": NO_TERMINAL,
    "resource": NO_UNIX,
    "ssl": "an isolate has no sockets",
    "syslog": NO_UNIX,
    "tkinter": NO_TERMINAL,
    "turtle": NO_TERMINAL,
    "turtledemo": NO_TERMINAL,
    "venv": NO_INSTALLING,
    "webbrowser": NO_TERMINAL,
    "winreg": WINDOWS,
    "winsound": WINDOWS,
}

# What to run after a module that is not imported into the snapshot.
ADAPTATIONS = {
    "multiprocessing/process.py": "BaseProcess.start = needing_container('multiprocessing')",
    "multiprocessing/context.py": "BaseContext.Pool = needing_container('multiprocessing')",
    "concurrent/futures/process.py": (
        "ProcessPoolExecutor.__init__ = needing_container('ProcessPoolExecutor')"
    ),
    # It would run `uname`.
    "platform.py": "_Processor.get_emscripten = lambda: ''",
    "urllib/request.py": "from _cloche.urllib_transport import adapt; adapt(HTTPHandler)",
}

LEFT_OUT = {"_pyodide", "pyodide", "_ssl", *ABSENT}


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
    for name, reason in ABSENT.items():
        message = f"No module named {name!r}: {reason}"
        source = f"raise ModuleNotFoundError({message!r}, name={name!r})"
        _write(f"{name}.pyc", source, f"{LIBRARY}/{name}.py")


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
