"""Gathers the wheels, less what no program needs, and with their bytecode."""

import hashlib
import importlib.util
import marshal
import re
import shutil
import warnings
import zipfile
from pathlib import Path

from .sources import ROOT

UNNEEDED = re.compile(
    r"(^|/)(tests|benchmarks)/|\.(a|c|cpp|h|pxd|pxi|pyi|pyx)$|_tests\.cpython|/RECORD$|\.data/data/"
)

# The flags say that the bytecode is to be trusted without a look at its source.
BYTECODE_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def write(wheels: list[Path], cache: Path, output: Path) -> None:
    shutil.rmtree(output, ignore_errors=True)
    output.mkdir(parents=True)
    cache.mkdir(exist_ok=True)
    for wheel in wheels:
        trimmed = (
            cache / hashlib.sha256(Path(__file__).read_bytes() + wheel.read_bytes()).hexdigest()
        )
        if not trimmed.exists():
            _trim(wheel, output / wheel.name)
            Path(shutil.copy(output / wheel.name, cache / "partial")).rename(trimmed)
        shutil.copy(trimmed, output / wheel.name)
    for module in ROOT.glob("src/main/python/*.py"):
        shutil.copy(module, output)


def _trim(wheel: Path, target: Path) -> None:
    warnings.simplefilter("ignore")
    with zipfile.ZipFile(wheel) as whole, zipfile.ZipFile(target, "w") as trimmed:

        def add(name: str, contents: bytes) -> None:
            trimmed.writestr(zipfile.ZipInfo(name), contents, zipfile.ZIP_DEFLATED)

        for name in whole.namelist():
            if not name.endswith("/") and not UNNEEDED.search(name):
                add(name, whole.read(name))
                if name.endswith(".py"):
                    code = compile(whole.read(name), name, "exec", dont_inherit=True)
                    add(
                        importlib.util.cache_from_source(name),
                        BYTECODE_HEADER + marshal.dumps(code),
                    )
