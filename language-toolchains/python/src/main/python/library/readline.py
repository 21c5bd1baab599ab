"""Line editing. Standard input is no terminal, so there is nothing for any of it to do."""

from collections.abc import Callable

backend = "readline"


def __getattr__(name: str) -> Callable[..., object]:
    if name.startswith("_"):
        raise AttributeError(name)
    nothing = 0 if name.endswith(("length", "idx")) else "" if name.endswith("delims") else None
    return lambda *args: nothing
