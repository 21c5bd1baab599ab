"""Fetches what is pinned, each through its registry's own client."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
DOWNLOAD = (sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--require-hashes")


class Pin(NamedTuple):
    name: str
    version: str
    sha256: str


def pins(listing: str) -> list[Pin]:
    lines = (ROOT / listing).read_text().splitlines()
    return [
        Pin(*line.replace("--hash=sha256:", "").replace("==", " ").split()) for line in lines[1:]
    ]


def unpack(pin: Pin, work: Path) -> Path:
    """Returns the folder of a Python package's source."""
    requirement = work / "requirement.txt"
    requirement.write_text(f"{pin.name}=={pin.version} --hash=sha256:{pin.sha256}")
    subprocess.run(
        [*DOWNLOAD, "--no-binary=:all:", "--no-build-isolation", "-d", work, "-r", requirement],
        env={**os.environ, "PYTHONPATH": str(ROOT / "metadata-only")},
        check=True,
    )
    shutil.unpack_archive(work / f"{pin.name}-{pin.version}.tar.gz", work)
    return work / f"{pin.name}-{pin.version}"


def unpack_crate(pin: Pin, work: Path) -> Path:
    """Returns the folder of a crate, which carries a C library's source."""
    subprocess.run(
        ["cargo", "info", f"{pin.name}@{pin.version}"], stdout=subprocess.PIPE, check=True
    )
    home = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
    crate = next(home.glob(f"registry/cache/*/{pin.name}-{pin.version}.crate"))
    if hashlib.sha256(crate.read_bytes()).hexdigest() != pin.sha256:
        sys.exit(f"{crate} does not have the checksum that is pinned.")
    shutil.unpack_archive(crate, work, "gztar")
    return work / crate.stem


def pure_wheels(downloads: Path) -> list[Path]:
    subprocess.run(
        [
            *DOWNLOAD,
            "--only-binary=:all:",
            "--platform=any",
            "-d",
            downloads,
            "-r",
            ROOT / "pure.txt",
        ],
        check=True,
    )
    return [
        next(downloads.glob(f"{pin.name.replace('-', '_')}-{pin.version}-*.whl"))
        for pin in pins("pure.txt")
    ]
