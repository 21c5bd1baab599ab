"""How each package is built."""

import shutil
import sys
import zipfile
from pathlib import Path

from . import edits, png_filters, wide_integers
from .toolchain import Toolchain

EDITS: dict[str, tuple[edits.Edit, ...]] = {
    "numpy": wide_integers.NUMPY,
    "pandas": wide_integers.PANDAS,
    "pillow": png_filters.PILLOW,
}

MESON_OPTIONS = {
    "contourpy": ["-Dwerror=false"],
    "matplotlib": [
        "-Dcpp_args=-Wno-c++11-narrowing",
        "-Dsystem-freetype=true",
        "-Dsystem-qhull=true",
        "-DrcParams-backend=Agg",
    ],
    "numpy": [
        "-Dblas=none",
        "-Dlapack=none",
        "-Ddisable-optimization=true",
        "-Ddisable-highway=true",
        "-Ddisable-intel-sort=true",
    ],
    "pandas": [],
}

LINKED_NOTICES = {
    "contourpy": ("pybind11.txt",),
    "kiwisolver": ("cppy.txt",),
    "matplotlib": ("FreeType.txt", "Qhull.txt", "pybind11.txt"),
    "pillow": ("FreeType.txt", "libjpeg-turbo.md", "libjpeg.txt"),
}

PILLOW_LACKS = ("avif", "imagequant", "jpeg2000", "lcms", "raqm", "tiff", "webp", "xcb")


def build(name: str, source: Path, toolchain: Toolchain, built: Path) -> Path:
    """Returns the wheel. `built` has those that come before it."""
    settings: list[str] = []
    if name in MESON_OPTIONS:
        common = [f"--cross-file={toolchain.cross_file}", "-Doptimization=2", "-Db_lto=false"]
        settings += (f"setup-args={option}" for option in common + MESON_OPTIONS[name])
    edits.apply(EDITS.get(name, ()), source)
    if name == "pandas":
        _offer_numpy_headers(next(built.glob("numpy-*.whl")), toolchain)
    elif name == "pillow":
        settings += (f"{feature}=disable" for feature in ("platform-guessing", *PILLOW_LACKS))
        _offer_zlib(toolchain)
    pip = (sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", "-w", "out")
    toolchain.run(*pip, *(f"--config-settings={each}" for each in settings), ".", folder=source)
    wheel = next(source.glob("out/*.whl"))
    with zipfile.ZipFile(wheel, "a") as archive:
        for notice in _notices_of(name, source, toolchain):
            archive.write(notice, f"{source.name}.dist-info/licenses/bundled/{notice.name}")
    return wheel


def _notices_of(name: str, source: Path, toolchain: Toolchain) -> list[Path]:
    """The licences of what a wheel has compiled in, which its own build leaves out."""
    notices = [*source.glob("LICENSE/*"), *source.glob("LICENSES/*")]
    notices += (toolchain.sysroot / "licenses" / file for file in LINKED_NOTICES.get(name, ()))
    return sorted(notice for notice in notices if notice.is_file())


def _offer_numpy_headers(wheel: Path, toolchain: Toolchain) -> None:
    """The Python that runs the build cannot import this NumPy, and needs only to find it."""
    shutil.unpack_archive(wheel, toolchain.modules, "zip")
    include = toolchain.modules / "numpy/_core/include"
    (toolchain.modules / "numpy/__init__.py").write_text(f"get_include = lambda: {str(include)!r}")


def _offer_zlib(toolchain: Toolchain) -> None:
    """Pillow looks for a file, though the interpreter has the code."""
    sysroot = toolchain.sysroot
    (sysroot / "lib/libz.a").write_text("!<arch>\n")
    (sysroot / "lib/pkgconfig/zlib.pc").write_text(
        f"Name: zlib\nDescription: zlib\nVersion: 1\n"
        f"Libs: -L{sysroot}/lib -lz\nCflags: -I{sysroot}/include\n"
    )
