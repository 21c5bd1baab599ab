"""Fits well-known libraries to an isolate, as each is imported."""

import contextlib
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any, NoReturn

from . import outputs, randomness


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(fullname, path) if fullname in _ADAPTATIONS else None
        if spec is None or spec.origin is None or "/site-packages/" not in spec.origin:
            return None
        spec.loader = _Loader(fullname, spec.origin)
        return spec


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        with contextlib.contextmanager(_ADAPTATIONS[self.name])(module):
            super().exec_module(module)


def _matplotlib(module: Any) -> Iterator[None]:
    """It remembers where its settings and caches are, which must not be among the job's files."""
    with _replaced(os, "environ", {"MPLCONFIGDIR": "/tmp/matplotlib", **os.environ}):
        yield
        module.get_configdir()
        module.get_cachedir()


def _font_manager(module: Any) -> Iterator[None]:
    """It would ask a program for the system's fonts, while a thread warns that this is slow."""
    with (
        _replaced(threading.Timer, "start", lambda timer: None),
        _replaced(subprocess, "check_output", _find_no_program),
    ):
        yield
    module._get_fontconfig_fonts = list


def _pyplot(module: Any) -> Iterator[None]:
    yield
    outputs.redirect_pyplot(module)


def _pillow(module: Any) -> Iterator[None]:
    yield
    outputs.redirect_pillow(module)


def _numpy_random(module: Any) -> Iterator[None]:
    yield
    seed = module.seed
    randomness.add_generator(
        module, lambda entropy: seed([*memoryview(entropy).cast("I")]), "set_state"
    )


def _sympy_random(module: Any) -> Iterator[None]:
    yield
    randomness.add_generator(module, lambda entropy: module.rng.seed(int.from_bytes(entropy)))


def _urllib3(module: Any) -> Iterator[None]:
    """On Emscripten it would look for a browser."""
    from .http_socket import HttpSocket

    browser: Any = ModuleType("urllib3.contrib.emscripten")
    browser.inject_into_urllib3 = lambda: None
    sys.modules[browser.__name__] = browser
    yield
    module.util.connection.create_connection = HttpSocket


def _httpx(module: Any) -> Iterator[None]:
    from . import httpx_transport

    yield
    httpx_transport.adapt(module)


def _find_no_program(*args: object, **kwargs: object) -> NoReturn:
    raise FileNotFoundError


@contextlib.contextmanager
def _replaced(owner: object, name: str, replacement: object) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, replacement)
    try:
        yield
    finally:
        setattr(owner, name, original)


# Each yields where its module runs.
_ADAPTATIONS: dict[str, Callable[[Any], Iterator[None]]] = {
    "PIL.Image": _pillow,
    "httpx": _httpx,
    "matplotlib": _matplotlib,
    "matplotlib.font_manager": _font_manager,
    "matplotlib.pyplot": _pyplot,
    "numpy.random": _numpy_random,
    "sympy.core.random": _sympy_random,
    "urllib3": _urllib3,
}
