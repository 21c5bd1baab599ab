import dbm
import errno
import mmap
import os
import shutil
import sqlite3
import stat
import tempfile
from pathlib import Path

os.chdir(tempfile.mkdtemp())
os.mkdir("folder", 0o700)
os.close(os.open("folder/secret", os.O_CREAT, 0o640))
print([stat.filemode(os.stat(path).st_mode) for path in ("folder", "folder/secret")])
os.umask(0o077)
open("private", "w").close()
print(oct(os.stat("private").st_mode), oct(os.umask(0o022)), shutil.disk_usage(".").total > 0)

for attempt in (
    lambda: os.mkdir("folder"),
    lambda: os.rmdir("folder"),
    lambda: Path("folder").read_text(),
    lambda: os.rename("missing", "other"),
    lambda: os.listdir("private"),
    lambda: os.close(99),
    lambda: os.get_terminal_size(99),
):
    try:
        attempt()
    except OSError as error:
        print(type(error).__name__, errno.errorcode[error.errno], error)
print(repr(OSError(errno.EACCES, os.strerror(13))), errno.ETIMEDOUT, errno.EWOULDBLOCK)

with open("mapped", "w+b") as file:
    file.write(b"hello world")
    file.flush()
    mapping = mmap.mmap(file.fileno(), 0)
with open("other", "w+b") as other:
    mapping[:5] = b"HELLO"
    mapping.close()
print(Path("mapped").read_text(), os.path.getsize("other"))

writer, reader = sqlite3.connect("shop.db", autocommit=True), sqlite3.connect("shop.db")
print(writer.execute("pragma journal_mode=wal").fetchone())
writer.executescript("create table t(n); insert into t values (7)")
print(reader.execute("select n from t").fetchall())

with dbm.open("pairs", "c") as pairs:
    pairs["a"] = "1"
with dbm.open("pairs") as pairs:
    print(pairs.keys(), pairs["a"], b"b" in pairs, pairs.get("b"))
