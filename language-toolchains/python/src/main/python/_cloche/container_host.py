"""Stands in for an isolate's host module in a container, so that the same things are displayed."""

import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

# The running job's file of them.
displays = ""

_redirections: dict[str, Callable[[ModuleType], None]] = {}


def install() -> None:
    sys.modules["_cloche_host"] = sys.modules[__name__]
    from . import outputs

    outputs.install()
    _redirections["matplotlib.pyplot"] = outputs.redirect_pyplot
    _redirections["PIL.Image"] = outputs.redirect_pillow
    sys.meta_path.insert(0, _ShowFinder())


def display(forms: bytes) -> None:
    with open(displays, "ab") as file:
        file.write(forms + b"\n")


def has_printed(_: None) -> bool:
    return False


def advice_on_missing_module(_: None) -> bytes:
    return b"The container's image lacks it."


class _ShowFinder:
    """Has the libraries that would open a window display their pictures."""

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(fullname, path) if fullname in _redirections else None
        if spec is None or not isinstance(spec.loader, SourceFileLoader):
            return None
        spec.loader = _ShowLoader(fullname, spec.loader.path)
        return spec


class _ShowLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _redirections[self.name](module)
