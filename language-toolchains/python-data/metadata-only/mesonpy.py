"""Stands in for meson-python in `pip download`, where it would build a package to name it."""

import shutil
from pathlib import Path


def prepare_metadata_for_build_wheel(directory: str, config_settings: object = None) -> str:
    folder = Path(directory, "package.dist-info")
    folder.mkdir()
    shutil.copy("PKG-INFO", folder / "METADATA")
    return folder.name
