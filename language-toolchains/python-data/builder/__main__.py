"""Takes Pyodide's npm package, and the folder for the wheels."""

import hashlib
import os
import shutil
import sys
import tempfile
from pathlib import Path

from . import bundle, c_libraries, recipes, sources
from .toolchain import Toolchain


def main(pyodide: Path, output: Path) -> None:
    cache = Path(os.environ["CLOCHE_BUILD_CACHE"])
    built = cache / f"wheels-{_digest_of_inputs(pyodide)}"
    built.mkdir(parents=True, exist_ok=True)
    missing = [pin for pin in sources.pins("native.txt") if not any(built.glob(f"{pin.name}-*"))]
    if missing:
        # It stays if the build fails, to be looked into.
        work = Path(tempfile.mkdtemp(prefix="cloche-data-"))
        toolchain = Toolchain(pyodide, work / "toolchain")
        c_libraries.install(toolchain, work)
        for pin in missing:
            print(f"Building {pin.name} {pin.version}", flush=True)
            wheel = recipes.build(pin.name, sources.unpack(pin, work), toolchain, built)
            Path(shutil.move(wheel, built / "partial")).rename(built / wheel.name)
        shutil.rmtree(work)
    wheels = [*sorted(built.glob("*.whl")), *sources.pure_wheels(cache / "downloads")]
    bundle.write(wheels, cache / "trimmed", output)
    bundle.list_components(wheels, sources.ROOT / "target/components.json")


def _digest_of_inputs(pyodide: Path) -> str:
    patterns = ("native.txt", "tools.txt", "compiler", "include/*", "builder/*.py")
    inputs = {path for pattern in patterns for path in sources.ROOT.glob(pattern)}
    inputs -= {Path(bundle.__file__), Path(__file__)}
    files = [*sorted(inputs), pyodide / "package.json"]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]


main(*(Path(argument).resolve() for argument in sys.argv[1:]))
