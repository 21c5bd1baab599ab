"""Files of keys and values, which this build lacks. They have the format of `dbm.sqlite3`."""

import errno
import os
import sqlite3
from collections.abc import Iterator, MutableMapping
from typing import Any, Self

error = OSError


class _Database(MutableMapping[Any, bytes]):
    def __init__(self, path: str, is_writable: bool) -> None:
        self._connection = sqlite3.connect(path, autocommit=True)
        self._run("CREATE TABLE IF NOT EXISTS Dict (key BLOB UNIQUE NOT NULL, value BLOB NOT NULL)")
        self._run(f"PRAGMA query_only = {int(not is_writable)}")

    def __getitem__(self, key: object) -> bytes:
        row = self._run("SELECT value FROM Dict WHERE key = CAST(? AS BLOB)", key).fetchone()
        if row is None:
            raise KeyError(key)
        return row[0]

    def __setitem__(self, key: object, value: object) -> None:
        self._run("REPLACE INTO Dict VALUES (CAST(? AS BLOB), CAST(? AS BLOB))", key, value)

    def __delitem__(self, key: object) -> None:
        if not self._run("DELETE FROM Dict WHERE key = CAST(? AS BLOB)", key).rowcount:
            raise KeyError(key)

    def __iter__(self) -> Iterator[bytes]:
        return iter(self.keys())

    def __len__(self) -> int:
        return self._run("SELECT count(*) FROM Dict").fetchone()[0]

    def keys(self) -> Any:
        return [key for (key,) in self._run("SELECT key FROM Dict")]

    def close(self) -> None:
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _run(self, statement: str, *parameters: object) -> sqlite3.Cursor:
        try:
            return self._connection.execute(statement, parameters)
        except sqlite3.Error as failure:
            raise error(str(failure)) from None


def open(file: Any, flag: str = "r", mode: int = 0o666) -> _Database:
    """Opens to read (r), to write (w), to write or create (c), or to start afresh (n)."""
    path = os.fsdecode(file)
    if flag not in ("r", "w", "c", "n"):
        raise ValueError(f"Flag must be one of 'r', 'w', 'c', or 'n', not {flag!r}")
    if flag in "rw" and not os.path.exists(path):
        raise error(errno.ENOENT, "db file doesn't exist; use 'c' or 'n' flag to create it", path)
    if flag in "cn":
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY | (os.O_TRUNC if flag == "n" else 0), mode))
    return _Database(path, is_writable=flag != "r")


def whichdb(filename: Any) -> str | None:
    return "dbm.sqlite3" if os.path.isfile(filename) else None
