"""The C libraries that matplotlib and Pillow link in. The interpreter has zlib."""

import shutil
from importlib.metadata import files
from pathlib import Path

from .sources import Pin, unpack_crate
from .toolchain import Toolchain

FREETYPE = Pin(
    "freetype-sys", "0.23.0", "eab537ce43cab850c64b4cdc390ce7e4f47f877485ddc323208e268280c308ae"
)
JPEG = Pin(
    "turbojpeg-sys", "1.2.0", "49b5a974bc59382d35927e3a07eef2ba9a24fe7227cefe52ec44b508e1b90f86"
)
QHULL = Pin(
    "qhull-sys", "0.4.1", "9eedbc2b46373cf01e45f86d44feca2074ce5712ffb25c4fffca5eef649a2cd6"
)


def install(toolchain: Toolchain, work: Path) -> None:
    print("Building FreeType, libjpeg-turbo and Qhull", flush=True)
    freetype = unpack_crate(FREETYPE, work) / "freetype2"
    unused = ("ZLIB", "BZIP2", "PNG", "HARFBUZZ", "BROTLI")
    _with_cmake(toolchain, freetype, *(f"-DFT_DISABLE_{name}=ON" for name in unused))
    jpeg = unpack_crate(JPEG, work) / "libjpeg-turbo"
    unused = ("ENABLE_SHARED", "WITH_SIMD", "WITH_TURBOJPEG", "WITH_TOOLS", "WITH_TESTS")
    _with_cmake(toolchain, jpeg, *(f"-D{name}=OFF" for name in unused))
    qhull = unpack_crate(QHULL, work) / "qhull"
    _install_qhull(toolchain, qhull / "src/libqhull_r")

    # The wheels' own notices do not cover these copies.
    notices = toolchain.sysroot / "licenses"
    notices.mkdir()
    shutil.copy(freetype / "docs/FTL.TXT", notices / "FreeType.txt")
    shutil.copy(jpeg / "LICENSE.md", notices / "libjpeg-turbo.md")
    shutil.copy(jpeg / "README.ijg", notices / "libjpeg.txt")
    shutil.copy(qhull / "COPYING.txt", notices / "Qhull.txt")
    for headers in ("pybind11", "cppy"):
        license_file = next(file for file in files(headers) or () if file.name == "LICENSE")
        shutil.copy(license_file.locate(), notices / f"{headers}.txt")


def _with_cmake(toolchain: Toolchain, source: Path, *options: str) -> None:
    settings = {
        "SYSTEM_NAME": "Generic",
        "SYSTEM_PROCESSOR": "wasm32",
        "AR": shutil.which("llvm-ar"),
        "RANLIB": shutil.which("llvm-ranlib"),
        "BUILD_TYPE": "Release",
        "C_FLAGS_RELEASE": "-O2 -DNDEBUG",
        "INSTALL_PREFIX": toolchain.sysroot,
        "INSTALL_LIBDIR": "lib",
        "POLICY_VERSION_MINIMUM": "3.5",
        "TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY",
    }
    defined = (f"-DCMAKE_{name}={value}" for name, value in settings.items())
    toolchain.run("cmake", "-B", "out", "-G", "Ninja", *defined, *options, folder=source)
    toolchain.run("ninja", "-C", "out", "install", folder=source)


def _install_qhull(toolchain: Toolchain, source: Path) -> None:
    sysroot = toolchain.sysroot
    toolchain.run(sysroot / "cc", "-O2", "-c", *sorted(source.glob("*.c")), folder=source)
    objects = sorted(source.glob("*.o"))
    toolchain.run("llvm-ar", "rcs", sysroot / "lib/libqhull_r.a", *objects, folder=source)
    shutil.copytree(source, sysroot / "include/libqhull_r")
