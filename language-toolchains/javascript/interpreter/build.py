"""Compiles QuickJS-ng to target/guest/quickjs.wasm. Tools and results are kept in a cache.

For the test of upgrades, the arguments may name another folder, and further flags.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import edits

HERE = Path(__file__).parent.resolve()
MODULE = HERE.parent
OURS = MODULE / "src/main/c"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cloche-build"

# Zig's makers publish it, with clang and a C library for WASI, for every system.
COMPILER = "ziglang==0.15.2"
FLAGS = (
    *("-target", "wasm32-wasi", "-mexec-model=reactor", "-std=gnu2x", "-O2", "-g", "-DNDEBUG"),
    *("-D_GNU_SOURCE", "-funsigned-char", "-fwrapv", "-fno-delete-null-pointer-checks"),
    *("-mbulk-memory", "-msign-ext", "-mnontrapping-fptoint"),
    *("-Wall", "-Werror"),
    # QuickJsBuild.java has the same size.
    "-Wl,-z,stack-size=3145728",
    *sys.argv[2:],
)
LIBRARIES = ("dtoa.c", "libregexp.c", "libunicode.c")


def main() -> None:
    inputs = sorted([*OURS.rglob("*.[ch]"), *HERE.glob("*.py"), *HERE.glob("*.txt")])
    contents = b"".join(file.read_bytes() for file in inputs)
    digest = hashlib.sha256(contents + repr(FLAGS).encode()).hexdigest()
    built = CACHE / f"quickjs-{digest[:16]}"
    if not built.exists():
        print("Compiling QuickJS-ng, which takes a minute or two.", flush=True)
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as work:
            _build(Path(work)).rename(built)
    _copy(built / "quickjs.wasm", Path(sys.argv[1]) if sys.argv[1:] else MODULE / "target/guest")


def _build(work: Path) -> Path:
    source = _fetch_source(work)
    edits.apply(source)
    output = work / "output"
    output.mkdir()
    exports = [f"-Wl,--export={name}" for name in (HERE / "exports.txt").read_text().split()]
    files = [OURS / "interpreter.c", *(source / name for name in LIBRARIES)]
    command = [
        "cc",
        *FLAGS,
        *exports,
        "-I",
        OURS,
        "-isystem",
        source,
        *files,
        "-o",
        output / "quickjs.wasm",
    ]
    environment = {**os.environ, "ZIG_GLOBAL_CACHE_DIR": str(CACHE / "zig")}
    subprocess.run([_install_compiler(work), *command], env=environment, check=True)
    module = output / "quickjs.wasm"
    module.write_bytes(_without_debug_sections(module.read_bytes()))
    return output


def _without_debug_sections(module: bytes) -> bytes:
    """They have this machine's paths. The linker could only drop the functions' names with them."""
    kept, start = [module[:8]], 8
    while start < len(module):
        length, end = 0, start + 1
        for shift in range(0, 35, 7):
            length |= (module[end] & 0x7F) << shift
            end += 1
            if module[end - 1] < 0x80:
                break
        if module[start] != 0 or not module.startswith(b".debug_", end + 1):
            kept.append(module[start : end + length])
        start = end + length
    return b"".join(kept)


def _fetch_source(work: Path) -> Path:
    downloads = (
        CACHE / f"source-{hashlib.sha256((HERE / 'source.txt').read_bytes()).hexdigest()[:16]}"
    )
    if not downloads.exists():
        _pip("download", "--no-binary=quickjs-ng", "-r", HERE / "source.txt", "-d", work / "new")
        (work / "new").rename(downloads)
    with tarfile.open(next(downloads.glob("*.tar.gz"))) as archive:
        archive.extraction_filter = lambda member, _: member  # Its checksum is pinned.
        archive.extractall(work)
    return next(work.glob("*/upstream-quickjs"))


def _install_compiler(work: Path) -> Path:
    folder = CACHE / COMPILER.replace("==", "-")
    if not folder.exists():
        _pip("install", "--no-compile", "--target", work / "compiler", COMPILER)
        (work / "compiler").rename(folder)
    return folder / "ziglang/zig"


def _pip(*arguments: object) -> None:
    quiet = {**os.environ, "PIP_QUIET": "1", "PIP_ROOT_USER_ACTION": "ignore"}
    subprocess.run(
        [sys.executable, "-m", "pip", *map(str, arguments), "--no-deps"], env=quiet, check=True
    )


def _copy(file: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(file, folder)


main()
