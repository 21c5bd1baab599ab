"""What a program can ask of the sandbox that it runs in."""

import sys

from _cloche import values


def use_floats() -> None:
    """Has the host's decimals arrive as floats from now on, and turns those of `inputs` too."""
    values.use_floats()
    names = vars(sys.modules["__main__"])
    if "inputs" in names:
        names["inputs"] = values.decode(values.encode(names["inputs"]))
