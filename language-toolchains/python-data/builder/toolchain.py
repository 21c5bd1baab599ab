"""Sets up cross-compiling: CPython's headers as Pyodide configures them, and the compiler."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path
from typing import Any

from .sources import ROOT

PLATFORM = "pyemscripten-2026_0-wasm32"

LIST_EXPORTS = """
const module = new WebAssembly.Module(require("fs").readFileSync(process.argv[1]));
for (const { name } of WebAssembly.Module.exports(module)) console.log(name);
console.log("exit"); // It imports this one, and passes it on.
"""

MESON_CROSS_FILE = """
[binaries]
c = '{sysroot}/cc'
cpp = '{sysroot}/c++'
ar = 'llvm-ar'
strip = 'true'
pkg-config = 'pkg-config'

[properties]
needs_exe_wrapper = true
skip_sanity_check = true
longdouble_format = 'IEEE_QUAD_LE'

[host_machine]
system = 'emscripten'
cpu_family = 'wasm32'
cpu = 'wasm32'
endian = 'little'
"""


class Toolchain:
    def __init__(self, pyodide: Path, sysroot: Path) -> None:
        self.sysroot = sysroot
        self.cross_file = sysroot / "meson.ini"
        self.modules = sysroot / "modules"
        self.modules.mkdir(parents=True)
        (sysroot / "lib").mkdir()
        self.cross_file.write_text(MESON_CROSS_FILE.format(sysroot=sysroot))
        for name in ("cc", "c++"):
            (sysroot / name).symlink_to(ROOT / "compiler")
        exports = subprocess.check_output(
            ["node", "-e", LIST_EXPORTS, pyodide / "pyodide.asm.wasm"]
        )
        (sysroot / "exports.txt").write_bytes(exports)
        target = _configuration_of(pyodide)
        self._write_headers(target)
        self._write_sysconfig(target)

    def run(self, *command: str | Path, folder: Path) -> None:
        """Shows the command's output only if it fails."""
        environment = os.environ | {
            "CLOCHE_SYSROOT": str(self.sysroot),
            "CC": str(self.sysroot / "cc"),
            "CXX": str(self.sysroot / "c++"),
            "PKG_CONFIG_LIBDIR": str(self.sysroot / "lib/pkgconfig"),
            "PKG_CONFIG_PATH": "",
            "PYTHONPATH": str(self.modules),
            "_PYTHON_SYSCONFIGDATA_NAME": "cloche_sysconfig",
            "_PYTHON_HOST_PLATFORM": PLATFORM,
            "EMCC_SKIP_SANITY_CHECK": "1",
        }
        done = subprocess.run(
            command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        if done.returncode:
            sys.exit(
                f"{done.stdout.decode(errors='replace')[-20_000:]}\nThe build failed in {folder}."
            )

    def _write_headers(self, target: dict[str, Any]) -> None:
        include = self.sysroot / "include"
        shutil.copytree(ROOT / "include", include)
        shutil.copytree(sysconfig.get_path("include"), include / "python")
        for header in ("zlib.h", "zconf.h"):
            shutil.copy(Path(sys.prefix, "include", header), include)

        def configure(line: re.Match[str]) -> str:
            value = target.get(line[1])
            if not isinstance(value, int):
                return line[0]
            return f"#define {line[1]} {value}" if value else f"/* #undef {line[1]} */"

        config = include / "python/pyconfig.h"
        setting = re.compile(r"^(?:#define|/\* #undef) (\w+) .*", re.MULTILINE)
        config.write_text(setting.sub(configure, config.read_text()))

    def _write_sysconfig(self, target: dict[str, Any]) -> None:
        """Build back ends ask the Python that runs them how to compile, and what to name things."""
        flags = {"CFLAGS": "-O2 -DNDEBUG -fwrapv", "CCSHARED": "", "LDFLAGS": "", "AR": "llvm-ar"}
        linkers = {
            "LDSHARED": f"{self.sysroot}/cc -shared",
            "LDCXXSHARED": f"{self.sysroot}/c++ -shared",
        }
        names = {name: target[name] for name in ("EXT_SUFFIX", "SOABI", "SIZEOF_VOID_P")}
        values = sysconfig.get_config_vars() | flags | linkers | names
        (self.modules / "cloche_sysconfig.py").write_text(f"build_time_vars = {values!r}")


def _configuration_of(pyodide: Path) -> dict[str, Any]:
    names: dict[str, Any] = {}
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as library:
        exec(library.read("_sysconfigdata__emscripten_wasm32-emscripten.py"), names)
    return names["build_time_vars"]
