"""Holds an E2B sandbox's record and files, and runs no guest's code. Functions are requests."""

import contextlib
import os
import shutil
import sys
from typing import Any

# The working directory has guests' files, and the library imports modules late, as for a traceback.
sys.path.remove(os.getcwd())

MAX_PROCESSES = 64
FOLDER = "folder"

# What tells one version of a file from another, by path.
type Stamps = dict[str, object]

record: dict[str, Any] = {"contexts": {}, "processes": {}, "lastPid": 0}

# The files that each context has, and those that it was last told to have.
held: dict[str, Stamps] = {}
offered: dict[str, Stamps] = {}


def update(fields: dict[str, object]) -> dict[str, Any]:
    record.update(fields)
    return record


def add_context(name: str, context: dict[str, object]) -> dict[str, object]:
    """Of two that are made at once, the first stands."""
    return record["contexts"].setdefault(name, {**context, "runs": 0})


def drop_context(name: str) -> None:
    for table in (record["contexts"], held, offered):
        table.pop(name, None)


def add_process(process: dict[str, object]) -> int:
    record["lastPid"] += 1
    record["processes"][str(record["lastPid"])] = process
    record["processes"].pop(str(record["lastPid"] - MAX_PROCESSES), None)
    return record["lastPid"]


def begin_run(name: str) -> dict[str, object]:
    """Returns what the context must change, to have the sandbox's files."""
    record["contexts"][name]["runs"] += 1
    before, now = held.get(name, {}), _stamps()
    offered[name] = now
    changed = [path for path, stamp in now.items() if before.get(path) != stamp]
    return {
        "count": record["contexts"][name]["runs"],
        "files": [path for path in changed if now[path] != FOLDER],
        "folders": [path for path in changed if now[path] == FOLDER],
        "gone": [path for path in before if path not in now],
    }


def end_run(name: str, written: list[str], deleted: list[str], folders: list[str]) -> None:
    """The files that it wrote have come with this request."""
    stamps = held[name] = offered.pop(name, held.get(name, {}))
    left = {path for path, stamp in stamps.items() if stamp == FOLDER} - set(folders)
    for path in [*deleted, *sorted(left, reverse=True)]:
        with contextlib.suppress(OSError):
            (os.rmdir if stamps.pop(path, None) == FOLDER else os.remove)(path)
    for path in folders:
        if path not in stamps:
            stamps[path] = FOLDER
            with contextlib.suppress(OSError):
                os.makedirs(path)
    stamps.update((path, _stamp_of(path)) for path in written if os.path.isfile(path))


def read(path: str) -> None:
    with open(path, "rb") as file:
        shutil.copyfileobj(file, sys.stdout.buffer)


def place(upload: str, path: str) -> None:
    try:
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        os.replace(upload, path)
    except OSError:
        os.remove(upload)
        raise


def entries(path: str) -> list[dict[str, object]]:
    return [
        {"name": one.name, "isFolder": one.is_dir(), "bytes": one.stat().st_size}
        for one in sorted(os.scandir(path), key=lambda one: one.name)
    ]


def make_folder(path: str) -> None:
    os.makedirs(path, exist_ok=True)


def move(source: str, target: str) -> None:
    os.stat(source)
    make_folder(os.path.dirname(target) or ".")
    os.replace(source, target)


def delete(path: str) -> None:
    (shutil.rmtree if os.path.isdir(path) else os.remove)(path)


def _stamps() -> Stamps:
    return {
        path: _stamp_of(path)
        for folder, folders, files in os.walk(".")
        for path in (f"{folder}/{name}"[2:] for name in folders + files)
    }


def _stamp_of(path: str) -> object:
    about = os.stat(path)
    return FOLDER if os.path.isdir(path) else (about.st_ino, about.st_mtime_ns, about.st_size)
