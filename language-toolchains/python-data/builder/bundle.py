"""Gathers the wheels, less what no program needs, and with their bytecode."""

import hashlib
import importlib.util
import json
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

# These tell where the compiler was, and no two builds would agree on that.
BUILD_REPORTS = ("numpy/__config__.py", "contourpy/util/_build_config.py")
BUILD_PATH = re.compile(rb"(?:(?<=[\"' =])|(?<=-[IL]))/[^\"' ]*/([^\"' /]*)")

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


def list_components(wheels: list[Path], listing: Path) -> None:
    """For the SBOM. The wheels have the licences' texts, and components.json their names."""
    components = json.loads((ROOT / "components.json").read_text())
    by_name = {component["name"]: component for component in components}
    for wheel in wheels:
        name, version, *_ = wheel.name.split("-")
        name = name.replace("_", "-")
        by_name[name] |= {"version": version, "purl": f"pkg:pypi/{name}@{version}"}
    listing.write_text(json.dumps(components, indent=2))


def _trim(wheel: Path, target: Path) -> None:
    warnings.simplefilter("ignore")
    with zipfile.ZipFile(wheel) as whole, zipfile.ZipFile(target, "w") as trimmed:

        def add(name: str, contents: bytes) -> None:
            trimmed.writestr(zipfile.ZipInfo(name), contents, zipfile.ZIP_DEFLATED)

        for name in sorted(whole.namelist()):
            if not name.endswith("/") and not UNNEEDED.search(name):
                contents = whole.read(name)
                if name in BUILD_REPORTS:
                    contents = BUILD_PATH.sub(rb"\1", contents)
                add(name, contents)
                if name.endswith(".py"):
                    code = compile(contents, name, "exec", dont_inherit=True)
                    add(
                        importlib.util.cache_from_source(name),
                        BYTECODE_HEADER + marshal.dumps(code),
                    )
